package io.jenkins.plugins.berth.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How a command ended, and what it printed. */
public record Outcome(int status, String out, String err) {
    private static final int PATIENCE_MINUTES = 5;

    /** Runs a process to its end. */
    public static Outcome of(ProcessBuilder command) {
        try {
            Path out = Files.createTempFile("berth-test", ".out");
            Path err = Files.createTempFile("berth-test", ".err");
            try {
                int status = await(command.redirectOutput(out.toFile()).redirectError(err.toFile()));
                return new Outcome(status, text(out), text(err));
            } finally {
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Spells out paths and numbers as arguments. */
    public static List<String> words(Object... args) {
        return Arrays.stream(args).map(Object::toString).toList();
    }

    /** Standard output of a command that must have succeeded. */
    public String succeeded() {
        if (status != 0) {
            throw new AssertionError("exit status " + status + "\n" + err + out);
        }
        return out;
    }

    /** Standard error of a command that must have failed. */
    public String failed() {
        if (status == 0) {
            throw new AssertionError("the command succeeded\n" + err + out);
        }
        return err;
    }

    private static int await(ProcessBuilder command) throws IOException {
        Process process = command.start();
        try {
            process.getOutputStream().close();
            if (!process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
                throw new AssertionError(command.command() + " did not end");
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("interrupted while running " + command.command(), e);
        } finally {
            process.destroyForcibly();
        }
    }

    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
