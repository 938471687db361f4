package io.jenkins.plugins.berth.engine.template;

import java.time.Duration;

/**
 * Bounds on everything one {@link Renderer} does.
 *
 * @param outputCharacters the longest string a template may build, and the most that all renders may put out together
 * @param callDepth how deeply templates may call each other
 * @param time how long all renders may take together
 */
record Limits(int outputCharacters, int callDepth, Duration time) {
    static final Limits DEFAULT = new Limits(64 << 20, 2_000, Duration.ofMinutes(2));
}
