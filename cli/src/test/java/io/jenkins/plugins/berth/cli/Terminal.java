package io.jenkins.plugins.berth.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.testing.Outcome;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;

/** Runs {@code berth} as a user would, in an environment that knows no cluster until a test names one. */
public final class Terminal {
    private final Map<String, String> environment;
    private final String input;

    public Terminal() {
        this(Map.of("PATH", System.getenv("PATH"), "KUBECONFIG", "/dev/null"), "");
    }

    private Terminal(Map<String, String> environment, String input) {
        this.environment = environment;
        this.input = input;
    }

    public Terminal withVariable(String name, Object value) {
        Map<String, String> extended = new HashMap<>(environment);
        extended.put(name, value.toString());
        return new Terminal(Map.copyOf(extended), input);
    }

    public Terminal withInput(String text) {
        return new Terminal(environment, text);
    }

    /** Runs the command in this JVM. */
    public Outcome run(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Invocation invocation = new Invocation(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err),
                environment);
        int status = Berth.run(invocation, Outcome.words(args));
        return new Outcome(status, out.toString(), err.toString());
    }

    /** Prepares the command as a process of its own, for tests of signals and inherited streams. */
    public ProcessBuilder spawn(Object... args) {
        ProcessBuilder process = Berth.process(Outcome.words(args));
        process.environment().putAll(environment);
        return process;
    }
}
