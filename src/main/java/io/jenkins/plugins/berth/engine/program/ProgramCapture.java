package io.jenkins.plugins.berth.engine.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** For a {@link ProgramRunner}: feeds a started program, collects what it prints, and holds it to its limits. */
public final class ProgramCapture {
    private static final int KEPT_LINES = 10;
    private static final int LONGEST_LINE = 4096;

    /** A child that a program leaves behind, such as a browser or an agent, may keep its standard error open. */
    private static final long LAST_ERRORS_SECONDS = 2;

    private final ProgramCall call;
    private final Consumer<String> errorLines;
    private final Deque<String> lastErrors = new ArrayDeque<>();

    public ProgramCapture(ProgramCall call, Consumer<String> errorLines) {
        this.call = call;
        this.errorLines = errorLines;
    }

    /** Returns when the program has ended. If this throws, the caller must kill it. */
    public ProgramResult of(Process process) {
        Future<?> input = start(() -> feed(process.getOutputStream()));
        Future<?> errors = start(() -> relay(process.getErrorStream()));
        Future<ProgramResult> result = start(() -> {
            byte[] output = collect(process.getInputStream());
            int status = process.waitFor();
            awaitBriefly(errors);
            return new ProgramResult(call.program(), status, output, lastErrors());
        });
        try {
            return result.get(call.timeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        } catch (TimeoutException e) {
            throw new BerthException(
                    call.program() + " did not end within " + call.timeout().toSeconds() + " seconds");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof BerthException failure
                    ? failure
                    : new BerthException("cannot read the output of " + call.program() + ": " + e.getCause(), e);
        } finally {
            input.cancel(true);
            result.cancel(true);
        }
    }

    /** A program need not read its input, so nobody asks whether this failed. */
    private boolean feed(OutputStream input) throws IOException {
        try (input) {
            input.write(call.input());
            return true;
        }
    }

    private byte[] collect(InputStream output) throws IOException {
        try (output) {
            byte[] bytes = output.readNBytes(call.outputLimit());
            if (output.read() >= 0) {
                throw new BerthException(
                        call.program() + " printed more than the limit of " + call.outputLimit() + " bytes");
            }
            return bytes;
        }
    }

    private boolean relay(InputStream errors) throws IOException {
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(errors, UTF_8))) {
            StringBuilder line = new StringBuilder();
            for (int next = reader.read(); next >= 0; next = reader.read()) {
                line.append((char) next);
                if (next == '\n') {
                    show(line, 0);
                } else if (line.length() >= 2 * LONGEST_LINE) {
                    // The end may be the start of a secret, which the mask knows only as a whole.
                    show(line, LONGEST_LINE);
                }
            }
            show(line, 0);
            return true;
        }
    }

    private void show(StringBuilder line, int heldBack) {
        String masked = call.masked(line.toString());
        int end = Math.max(0, masked.length() - heldBack);
        line.replace(0, line.length(), masked.substring(end));
        String text = masked.substring(0, end).stripTrailing();
        if (!text.isEmpty()) {
            keep(text);
            errorLines.accept(text);
        }
    }

    private synchronized void keep(String line) {
        lastErrors.add(line);
        if (lastErrors.size() > KEPT_LINES) {
            lastErrors.remove();
        }
    }

    private synchronized String lastErrors() {
        return String.join("\n", lastErrors);
    }

    private static void awaitBriefly(Future<?> errors) throws InterruptedException {
        try {
            errors.get(LAST_ERRORS_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            // The status and the output are what counts.
        }
    }

    private <T> FutureTask<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "berth running " + call.program());
        thread.setDaemon(true);
        thread.start();
        return task;
    }
}
