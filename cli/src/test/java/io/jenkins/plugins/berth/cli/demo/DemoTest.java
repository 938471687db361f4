package io.jenkins.plugins.berth.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @Test
    void theTourHealsAKilledUpgradeAndIgnoresTheUsersCluster(@TempDir Path folder) throws IOException {
        Terminal terminal = new Terminal()
                .withVariable("KUBECONFIG", Files.writeString(folder.resolve("config"), "not: [a kubeconfig"))
                .withVariable("HELM_KUBECONTEXT", "production");

        String tour = Outcome.of(terminal.spawn("demo")).succeeded();

        assertThat(tour)
                .containsPattern("(?m)^3 .*pending-upgrade")
                .containsPattern("(?m)^3 .*failed")
                .containsPattern("(?m)^5 .*deployed.*Rollback to 2")
                .containsPattern("nginx:1.27.*\\s*.*nginx:1.28")
                .containsPattern("(?m)^web[123].example.com$")
                .contains("3 done", "PLAN: 2 to upgrade, 1 unchanged")
                .contains("mongodb://", "replicaSet=rs0", "v2:");
    }
}
