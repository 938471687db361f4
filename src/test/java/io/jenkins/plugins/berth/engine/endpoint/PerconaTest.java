package io.jenkins.plugins.berth.engine.endpoint;

import static io.jenkins.plugins.berth.engine.endpoint.Site.PERCONA_LABELS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.testing.Eventually;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What the operator's resource says of the way to its database. */
@Execution(ExecutionMode.CONCURRENT)
class PerconaTest {
    private final Site site = new Site();

    @Test
    void theDefaultDnsModeDrawsAWarningOnlyForClientsOutside() {
        site.deployReplset(1);
        site.declarePercona("{replsets: [{name: rs0}]}");

        site.expose(site.replset("ClusterIP"));
        assertThat(site.log).noneMatch(line -> line.startsWith("Warning"));
        site.expose(site.replset("LoadBalancer"));
        assertThat(site.log).anyMatch(line -> line.matches("Warning: .*set clusterServiceDNSMode: External.*"));

        site.log.clear();
        site.declarePercona("{clusterServiceDNSMode: External, replsets: [{name: rs0}]}");
        assertThat(site.expose(site.replset("LoadBalancer")).uri()).startsWith("mongodb://127.97.");
        assertThat(site.log).noneMatch(line -> line.startsWith("Warning"));
    }

    @Test
    void horizonsAndMeshNamesAreTheAddresses() {
        site.deployReplset(2);
        site.declarePercona(
                """
                {clusterServiceDNSMode: ServiceMesh, clusterServiceDNSSuffix: svc.mesh, replsets: [{name: rs0,
                  splitHorizons: {orders-rs0-0: {external: a.example}, orders-rs0-1: {external: old.example}},
                  replsetOverrides: {orders-rs0-1: {horizons: {external: 'b.example:443'}}}}]}""");

        assertThat(site.expose(site.replset("")).members().get(0))
                .isEqualTo("orders-rs0-0." + site.namespace + ".svc.mesh:27017");
        assertThat(site.expose(site.replset("LoadBalancer")).uri())
                .isEqualTo("mongodb://a.example:27017,b.example:443/?replicaSet=rs0&tls=true");
        assertThat(site.log).noneMatch(line -> line.startsWith("Warning"));
        assertThatThrownBy(() -> site.expose(ReplsetRequest.of("orders", "rs1").namespace(site.namespace)))
                .hasMessage("PerconaServerMongoDB orders has no replica set rs1; it has rs0");
    }

    @Test
    void aShardedClusterIsReachedThroughMongos() {
        site.deployReplset(1);
        site.declarePercona("{sharding: {enabled: true, mongos: {size: 2}}, replsets: [{name: rs0}]}");
        var mongos = site.create(Site.serviceOf("orders-mongos", Map.of("a", "b"), "mongos", 27019)
                .build());

        assertThat(site.expose(site.replset("")).uri())
                .isEqualTo("mongodb://orders-mongos." + site.namespace + ".svc.cluster.local:27019/");
        assertThatThrownBy(() -> site.expose(site.replset("LoadBalancer")))
                .hasMessageContaining("set sharding.mongos.expose.type to LoadBalancer");
        site.patch(mongos, Map.of("spec", Map.of("type", "LoadBalancer")));
        assertThat(site.expose(site.replset("LoadBalancer")).uri()).matches("mongodb://127\\.97\\.[\\d.]+:27019/");
        assertThat(site.serviceNames()).containsExactly("orders-mongos");

        site.declarePercona("{sharding: {enabled: true, mongos: {size: 2, expose: {servicePerPod: true}}}}");
        assertThatThrownBy(() -> site.expose(site.replset("").timeout(Duration.ZERO)))
                .hasMessageEndingWith("Service orders-mongos-0; the address of Service orders-mongos-1");
    }

    @Test
    void searchPodsAreNoMembers() {
        Map<String, String> labels = new HashMap<>(PERCONA_LABELS);
        labels.put("app.kubernetes.io/component", "search");
        site.create(Site.statefulSet("orders-rs0-search", labels, 1).build());
        Eventually.holds("the search pod", () -> !site.client
                .pods()
                .inNamespace(site.namespace)
                .list()
                .getItems()
                .isEmpty());
        site.deployReplset(1);

        assertThat(site.expose(site.replset("ClusterIP")).members())
                .containsExactly(site.ipOf("orders-rs0-0") + ":27017");
        assertThat(site.serviceNames()).containsExactly("orders-rs0", "orders-rs0-0");
    }
}
