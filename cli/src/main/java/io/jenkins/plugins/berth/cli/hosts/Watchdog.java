package io.jenkins.plugins.berth.cli.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.claim.ClaimFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A small process that stops a command when {@code berth} is killed outright, since the host will soon be somebody
 * else's. It reads the command's process id, and takes the end of its input for the end of {@code berth}.
 */
final class Watchdog {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(1);

    private Watchdog() {}

    public static void main(String[] args) throws IOException {
        try (BufferedReader lifeline = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
            String pid = lifeline.readLine();
            // Without an id, berth died just as the command started, which may be running all the same.
            List<ProcessHandle> commands = pid == null
                    ? ProcessHandle.allProcesses()
                            .filter(process -> wasGiven(process, args[0]))
                            .toList()
                    : ProcessHandle.of(Long.parseLong(pid)).stream().toList();
            lifeline.transferTo(Writer.nullWriter());
            commands.forEach(process -> stopTree(process, TIME_TO_STOP));
        }
        ClaimFiles.delete(Path.of(args[0]));
    }

    /** Asks a process and its descendants to end, and kills those that have not in time. */
    static void stopTree(ProcessHandle root, Duration time) {
        if (!root.isAlive()) {
            return;
        }
        List<ProcessHandle> tree = withDescendants(root).toList();
        tree.forEach(ProcessHandle::destroy);
        CompletableFuture.allOf(tree.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, time.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        tree.stream()
                .filter(ProcessHandle::isAlive)
                .flatMap(Watchdog::withDescendants)
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
    }

    /** Whether a process has the inventory in this claim's own folder. Only Linux tells. */
    private static boolean wasGiven(ProcessHandle process, String folder) {
        try {
            String environment = new String(Files.readAllBytes(Path.of("/proc/" + process.pid() + "/environ")), UTF_8);
            return environment.contains("ANSIBLE_INVENTORY=" + folder + "/");
        } catch (IOException goneOrNotOurs) {
            return false;
        }
    }

    private static Stream<ProcessHandle> withDescendants(ProcessHandle process) {
        return Stream.concat(Stream.of(process), process.descendants());
    }
}
