package io.jenkins.plugins.berth.engine.template;

/** What {@code .name} gives when a map has no such key: Go's {@code missingkey} option. */
public enum MissingKey {
    /** The zero value, which prints as {@code <no value>}. */
    ZERO,
    /** The render fails. */
    ERROR
}
