package io.jenkins.plugins.berth.cli;

import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;

/**
 * What one run of the command may touch of its process. Nothing written to {@code out} or {@code err} can steer a
 * terminal.
 *
 * @param verbatim the same stream as {@code out}, with no character changed
 */
record Invocation(
        InputStream in, PrintWriter out, PrintWriter err, PrintWriter verbatim, Map<String, String> environment) {
    Invocation(InputStream in, PrintWriter out, PrintWriter err, Map<String, String> environment) {
        this(
                in,
                new PrintWriter(new PlainTextWriter(out)),
                new PrintWriter(new PlainTextWriter(err), true),
                out,
                environment);
    }
}
