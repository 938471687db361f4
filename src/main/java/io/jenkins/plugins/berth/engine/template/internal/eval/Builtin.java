package io.jenkins.plugins.berth.engine.template.internal.eval;

import org.jspecify.annotations.Nullable;

/** A built-in function. Each subject is an enum of these, so that start-up links no lambdas. */
public interface Builtin {
    /** Its names and parameter types, such as {@code append|push(any, any)}. */
    String declaration();

    /** Fails by throwing a {@code BerthException}. */
    @Nullable
    Object call(Arguments call);
}
