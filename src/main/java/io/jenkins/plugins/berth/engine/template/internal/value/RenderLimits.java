package io.jenkins.plugins.berth.engine.template.internal.value;

import java.time.Duration;

/**
 * Bounds on everything one {@link Evaluation} does.
 *
 * @param outputCharacters the longest string a template may build, and the most that all renders may put out together
 * @param callDepth how deeply templates may call each other
 * @param time how long all renders may take together
 */
public record RenderLimits(int outputCharacters, int callDepth, Duration time) {
    public static final RenderLimits DEFAULT = new RenderLimits(64 << 20, 2_000, Duration.ofMinutes(2));
}
