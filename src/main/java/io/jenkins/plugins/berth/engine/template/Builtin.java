package io.jenkins.plugins.berth.engine.template;

import org.jspecify.annotations.Nullable;

/** A built-in function. Each subject is an enum of these, so that start-up links no lambdas. */
interface Builtin {
    /** Its names and parameter types, such as {@code append|push(any, any)}. */
    String declaration();

    /** Fails by throwing a {@code BerthException}. */
    @Nullable
    Object call(Call call);
}
