package io.jenkins.plugins.berth.engine.warmup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.release.Deployment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarmUpTest {
    @Test
    void practisesInstallsUpgradesAndHooks() {
        List<Deployment> results = new ArrayList<>();

        WarmUp.run(results::add);

        assertThat(results)
                .extracting(result -> result.outcome() + " " + result.revision().number() + ", hooks: "
                        + result.hooks().size())
                .containsExactly(
                        "SUCCEEDED 1, hooks: 0",
                        "SUCCEEDED 2, hooks: 0",
                        "SUCCEEDED 3, hooks: 0",
                        "SUCCEEDED 1, hooks: 0",
                        "SUCCEEDED 2, hooks: 1",
                        "SUCCEEDED 3, hooks: 1");
    }

    @Test
    void stopsWhenTold() {
        List<Deployment> results = new ArrayList<>();

        WarmUp.run(result -> !results.add(result));

        assertThat(results).hasSize(1);
    }

    @Test
    void servesNobodyElseAndLeavesNothingBehind() {
        List<Path> files = new ArrayList<>();
        List<Connection> strangers = new ArrayList<>();

        WarmUp.with(practice -> {
            String server = Connection.kubeconfigFile(practice.kubeconfig())
                    .build()
                    .destination()
                    .server();
            Connection stranger =
                    Connection.server(server).skipTlsVerification().build();
            assertThatThrownBy(() -> version(stranger)).isInstanceOf(UnreachableException.class);
            assertThat(version(Connection.kubeconfigFile(practice.kubeconfig()).build()))
                    .startsWith("v1.");
            files.add(practice.kubeconfig().getParent());
            strangers.add(stranger);
            return false;
        });

        assertThat(files.get(0)).doesNotExist();
        assertThatThrownBy(() -> version(strangers.get(0))).hasMessageContaining("connection refused");
    }

    private static String version(Connection connection) {
        try (Cluster cluster = Cluster.connect(connection)) {
            return cluster.discovery().serverVersion();
        }
    }
}
