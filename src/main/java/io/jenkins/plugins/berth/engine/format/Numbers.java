package io.jenkins.plugins.berth.engine.format;

/** What a reader makes of a number. */
enum Numbers {
    /** Every number is a Double, as in Helm's values. */
    DOUBLES,
    /** An integer that fits is a Long, as in Kubernetes objects. */
    EXACT
}
