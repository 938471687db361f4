package io.jenkins.plugins.berth.engine.chart.lint;

import java.io.Serializable;

/**
 * One thing that is wrong with a chart.
 *
 * @param file a path within the chart, or a values file or flag as the user named it
 * @param line 0 if it is about the file as a whole
 */
public record Finding(Severity severity, String file, int line, String message) implements Serializable {
    /** From the mildest to the gravest. */
    public enum Severity {
        INFO,
        /** A warning that Helm does not give, and that therefore fails no chart. */
        ADVICE,
        WARNING,
        ERROR
    }

    /** {@code file:line}, or the file alone. */
    public String place() {
        return file + (line > 0 ? ":" + line : "");
    }

    @Override
    public String toString() {
        boolean advice = severity == Severity.ADVICE;
        return "[" + (advice ? Severity.WARNING : severity) + "] " + place() + ": " + (advice ? "(advice) " : "")
                + message;
    }
}
