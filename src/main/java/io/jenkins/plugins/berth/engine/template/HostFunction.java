package io.jenkins.plugins.berth.engine.template;

import org.jspecify.annotations.Nullable;

/** The body of a function that the engine's user adds. It fails by throwing a {@code BerthException}. */
@FunctionalInterface
public interface HostFunction {
    @Nullable
    Object call(Call call);
}
