package io.jenkins.plugins.berth.engine.template.internal.value;

import org.jspecify.annotations.Nullable;

/**
 * What a pipeline gives instead of nil. Go tells the two apart: a field of a nil that came straight from a map is an
 * error, while a field of this is this again. That is why {@code (.a).b} is safe and {@code .a.b} is not.
 */
public enum NoValue {
    INSTANCE;

    public static @Nullable Object toNull(@Nullable Object value) {
        return value == INSTANCE ? null : value;
    }
}
