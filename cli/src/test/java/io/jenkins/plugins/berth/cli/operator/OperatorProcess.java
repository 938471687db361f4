package io.jenkins.plugins.berth.cli.operator;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real {@code berth operator run} that listens only on loopback. */
public final class OperatorProcess implements AutoCloseable {
    private final Process process;
    private final Path log;

    public OperatorProcess(Terminal terminal, Path scratch, Path watches, Object... flags) throws IOException {
        Program.ANSIBLE_RUNNER.path();
        log = Files.createTempFile(scratch, "operator", ".log");
        ProcessBuilder command = terminal.spawn(arguments(watches, flags));
        command.command().add(1, "-Djava.io.tmpdir=" + scratch);
        command.environment().put("TMPDIR", scratch.toString());
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }

    public static Terminal watching(String namespaces) {
        return new Terminal()
                .withVariable("KUBECONFIG", TestCluster.shared().kubeconfig())
                .withVariable("WATCH_NAMESPACE", namespaces)
                .withVariable("ANSIBLE_GATHERING", "explicit")
                .withVariable("ANSIBLE_PIPELINING", "true")
                .withVariable("LC_ALL", "C.UTF-8");
    }

    static Object[] arguments(Path watches, Object... flags) {
        List<Object> arguments = new ArrayList<>(List.of(
                "operator",
                "run",
                "--watches-file",
                watches,
                "--proxy-port=0",
                "--playbook-metrics-port=0",
                "--metrics-bind-address=127.0.0.1:0",
                "--health-probe-bind-address=127.0.0.1:0"));
        arguments.addAll(List.of(flags));
        return arguments.toArray();
    }

    public Process process() {
        return process;
    }

    /** Waits for the log to match, and returns the first group if the pattern has one. */
    public String awaitLog(String regex) {
        Pattern pattern = Pattern.compile(regex);
        Matcher match = pattern.matcher(
                Eventually.value(regex, this::log, text -> pattern.matcher(text).find() || !process.isAlive()));
        if (!match.find() && !match.reset(log()).find()) {
            throw new AssertionError("the operator ended without logging " + regex + ":\n" + log());
        }
        return match.group(match.groupCount());
    }

    String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int awaitExit() throws InterruptedException {
        if (!process.waitFor(2, TimeUnit.MINUTES)) {
            throw new AssertionError("the operator did not end:\n" + log());
        }
        return process.exitValue();
    }

    @Override
    public void close() {
        List<ProcessHandle> runs = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        runs.forEach(ProcessHandle::destroyForcibly);
        runs.forEach(
                run -> run.onExit().completeOnTimeout(run, 5, TimeUnit.SECONDS).join());
        System.err.print(log());
    }
}
