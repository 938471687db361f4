package io.jenkins.plugins.berth.engine.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class KeptConnectionsTest {
    private final FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());

    @AfterEach
    void closeProxy() {
        proxy.close();
    }

    @Test
    void aConnectionPassesOnlyToTheSameIdentity() {
        ask(proxy.connection());
        ask(proxy.connection());
        assertThat(proxy.accepted()).isEqualTo(1);

        ask(proxy.connection().impersonate("ana", List.of()));
        assertThat(proxy.accepted()).isEqualTo(2);

        assertThatThrownBy(() -> ask(proxy.connection().token("another"))).isInstanceOf(ApiException.class);
        assertThat(proxy.accepted()).isEqualTo(3);
    }

    @Test
    void trustIsNotInheritedFromAnEarlierConnection() {
        TestCluster sandbox = TestCluster.shared();
        Supplier<Connection.Builder> direct =
                () -> Connection.server(sandbox.server()).token(sandbox.token());
        ask(direct.get().skipTlsVerification());
        ask(direct.get().certificateAuthority(sandbox.certificateAuthority()));

        assertThatThrownBy(() -> ask(direct.get())).hasMessageContaining("not trusted");
        assertThatThrownBy(() -> ask(direct.get()
                        .certificateAuthority(sandbox.certificateAuthority())
                        .tlsServerName("other.example.org")))
                .hasMessageContaining("not trusted");
    }

    @Test
    void aKeptConnectionThatHasDiedCostsOnlyARetry() {
        String namespace = TestCluster.shared().newNamespace();
        ask(proxy.connection());
        proxy.dropConnections();

        try (Cluster cluster = Cluster.connect(proxy.connection().build())) {
            Map<String, Object> made = cluster.create(Map.of(
                    "apiVersion", "v1", "kind", "ConfigMap", "metadata", Map.of("namespace", namespace, "name", "a")));
            assertThat(cluster.get(ObjectRef.of(made))).isPresent();
        }
    }

    private static void ask(Connection.Builder connection) {
        try (Cluster cluster = Cluster.connect(connection.build())) {
            cluster.discovery().serverVersion();
        }
    }
}
