package io.jenkins.plugins.berth.cli.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WatchdogTest {
    @Test
    @EnabledOnOs(OS.LINUX)
    void aCommandIsStoppedEvenIfBerthDiedBeforeNamingIt(@TempDir Path scratch)
            throws IOException, InterruptedException {
        Path folder = Files.createDirectory(scratch.resolve("claim"));
        Process command = commandWithInventoryIn(folder);
        Process other = commandWithInventoryIn(scratch.resolve("claim2"));
        try {
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            Outcome.of(new ProcessBuilder(
                            java,
                            "-cp",
                            System.getProperty("java.class.path"),
                            Watchdog.class.getName(),
                            folder.toString()))
                    .succeeded();

            assertThat(command.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(other.isAlive()).isTrue();
        } finally {
            command.destroyForcibly();
            other.destroyForcibly();
        }
    }

    private static Process commandWithInventoryIn(Path folder) throws IOException {
        ProcessBuilder command = new ProcessBuilder("sleep", "600");
        command.environment()
                .put("ANSIBLE_INVENTORY", folder.resolve("hosts.yml").toString());
        return command.start();
    }
}
