package io.jenkins.plugins.berth.cli.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** A command on this machine, with this terminal, and a {@link Watchdog} in case this process is killed. */
final class LocalJob implements ClaimingCommand.Job {
    private final Process process;
    private final Process watchdog;

    private LocalJob(Process process, Process watchdog) {
        this.process = process;
        this.watchdog = watchdog;
    }

    static LocalJob start(List<String> command, Map<String, String> inherited, Map<String, String> added, Path folder) {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        // Inherited variables are left in place, since their bytes might not survive a trip through a String.
        builder.environment().keySet().retainAll(inherited.keySet());
        inherited.forEach((name, value) -> {
            if (!value.equals(builder.environment().get(name))) {
                builder.environment().put(name, value);
            }
        });
        builder.environment().putAll(added);
        Process watchdog = startWatchdog(folder);
        try {
            Process process = builder.start();
            watchdog.getOutputStream().write((process.pid() + "\n").getBytes(UTF_8));
            watchdog.getOutputStream().flush();
            return new LocalJob(process, watchdog);
        } catch (IOException e) {
            watchdog.destroyForcibly();
            String cause =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            throw new BerthException("cannot run " + command.get(0) + ": " + cause.replaceFirst("error=\\d+, ", ""), e);
        }
    }

    @Override
    public CompletableFuture<Integer> exit() {
        return process.onExit().thenApply(Process::exitValue);
    }

    @Override
    public void stop(Duration time) {
        Watchdog.stopTree(process.toHandle(), time);
        watchdog.destroyForcibly();
    }

    private static Process startWatchdog(Path folder) {
        try {
            return new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xint",
                            "-Xmx32m",
                            "-XX:+UseSerialGC",
                            "-XX:-UsePerfData",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Watchdog.class.getName(),
                            folder.toString())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new BerthException("cannot start the process that guards the command: " + e.getMessage(), e);
        }
    }
}
