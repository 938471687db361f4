package io.jenkins.plugins.berth.engine.format;

import io.jenkins.plugins.berth.engine.BerthException;

/** The bounds of what is read and written, as docs/charts.md states them. */
final class Limits {
    static final int DEPTH = 500;
    static final int CHARACTERS = 64 * 1024 * 1024;
    static final int ALIASED_VALUES = 1_000_000;
    static final String TOO_DEEP = "nested deeper than the limit of " + DEPTH + " levels";

    private Limits() {}

    static void checkInput(String text, String name) {
        if (text.length() > CHARACTERS) {
            throw new BerthException(name + ": larger than the limit of 64 MiB");
        }
    }

    static void checkDepth(int depth) {
        if (depth > DEPTH) {
            throw new BerthException("a value contains itself or is " + TOO_DEEP);
        }
    }

    static void checkOutput(StringBuilder out, int depth) {
        checkDepth(depth);
        if (out.length() > CHARACTERS) {
            throw new BerthException("a written value is larger than the limit of 64 MiB");
        }
    }
}
