package io.jenkins.plugins.berth.cli.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * Remembers a process across commands.
 *
 * @param mark text in the process's command line; without it the id has been reused, or the process has ended
 */
record PidFile(Path path, String mark) {
    private static final Duration KILL_TIMEOUT = Duration.ofSeconds(60);

    Optional<ProcessHandle> running() throws IOException {
        try {
            return ProcessHandle.of(Long.parseLong(Files.readString(path))).filter(this::isMarked);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** Kills the process, if it runs, and waits until it is gone. A sandbox has nothing worth a graceful end. */
    void kill() throws IOException, InterruptedException {
        Optional<ProcessHandle> running = running();
        if (running.isPresent()) {
            ProcessHandle process = running.get();
            process.destroyForcibly();
            Poll.until("process " + process.pid() + " to end", KILL_TIMEOUT, () -> !isMarked(process));
        }
    }

    private boolean isMarked(ProcessHandle process) {
        return process.info().commandLine().filter(line -> line.contains(mark)).isPresent();
    }
}
