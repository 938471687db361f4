package io.jenkins.plugins.berth.engine.format;

import org.jspecify.annotations.Nullable;

/** What a reader makes of a number. */
enum Numbers {
    /** Every number is a Double, as in Helm's values. */
    DOUBLES,
    /** An integer that fits is a Long, as in Kubernetes objects. */
    EXACT;

    @Nullable
    Object represent(@Nullable Object scalar) {
        return this == DOUBLES && scalar instanceof Long whole ? (Object) whole.doubleValue() : scalar;
    }
}
