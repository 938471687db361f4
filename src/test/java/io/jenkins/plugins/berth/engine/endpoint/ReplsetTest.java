package io.jenkins.plugins.berth.engine.endpoint;

import static io.jenkins.plugins.berth.engine.endpoint.Site.PERCONA_LABELS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The Services and addresses that each type gives the members of a replica set. */
@Execution(ExecutionMode.CONCURRENT)
class ReplsetTest {
    private final Site site = new Site();

    @Test
    void withNoTypeMembersAreNamesUnderAHeadlessService() {
        site.deployReplset(2);

        ReplsetEndpoint result = site.expose(site.replset(""));

        String domain = ".orders-rs0." + site.namespace + ".svc.cluster.local:27017";
        assertThat(result.uri())
                .isEqualTo("mongodb://orders-rs0-0" + domain + ",orders-rs0-1" + domain + "/?replicaSet=rs0");
        assertThat(site.serviceNames()).containsExactly("orders-rs0");
        ServiceSpec spec = spec("orders-rs0");
        assertThat(spec.getClusterIP()).isEqualTo("None");
        assertThat(spec.getSelector()).isEqualTo(PERCONA_LABELS);
        assertThat(spec.getPorts().get(0).getName()).isEqualTo("mongodb");
        assertThat(site.log).noneMatch(line -> line.startsWith("Warning"));
    }

    @Test
    void clusterIpsComeInOrdinalOrderBeyondTenMembers() {
        site.deployReplset(11);

        ReplsetEndpoint result = site.expose(site.replset("ClusterIP").port(27018));

        assertThat(result.members())
                .isEqualTo(IntStream.range(0, 11)
                        .mapToObj(n -> site.ipOf("orders-rs0-" + n) + ":27018")
                        .toList());
        assertThat(spec("orders-rs0-10").getSelector())
                .containsExactly(entry("statefulset.kubernetes.io/pod-name", "orders-rs0-10"));
        assertThat(spec("orders-rs0-10").getPublishNotReadyAddresses()).isTrue();
        assertThat(site.service("orders-rs0-10").getMetadata().getLabels())
                .containsAllEntriesOf(PERCONA_LABELS)
                .containsEntry("app.kubernetes.io/component", "external-service");
    }

    @Test
    void nodePortsAreAtTheHostIpAndSurviveAChangeOfPortAndType() {
        site.deployReplset(1);

        ReplsetEndpoint first = site.expose(site.replset("NodePort"));
        int nodePort = nodePort("orders-rs0-0");
        String ip = site.ipOf("orders-rs0-0");
        assertThat(first.members()).containsExactly("127.0.0.1:" + nodePort);
        assertThat(spec("orders-rs0-0").getExternalTrafficPolicy()).isEqualTo("Local");

        assertThat(site.expose(site.replset("NodePort").port(27018)).members()).isEqualTo(first.members());
        site.expose(site.replset("LoadBalancer").trafficPolicy("Local").sourceRanges(List.of("10.0.0.0/8")));
        assertThat(nodePort("orders-rs0-0")).isEqualTo(nodePort);
        assertThat(site.expose(site.replset("ClusterIP")).members()).containsExactly(ip + ":27017");
    }

    @Test
    void aMemberCanHaveItsOwnNodePortAndAnnotation() {
        site.deployReplset(2);
        int free = site.freeNodePort();

        ReplsetEndpoint result = site.expose(site.replset("NodePort")
                .nodePort("orders-rs0-0", free)
                .nodePort("orders-rs0-7", free + 1)
                .annotations(Map.of("zone", "any"))
                .memberAnnotations(Map.of("orders-rs0-1:zone", "west")));

        assertThat(result.members().get(0)).isEqualTo("127.0.0.1:" + free);
        assertThat(annotations("orders-rs0-0")).containsEntry("zone", "any");
        assertThat(annotations("orders-rs0-1")).containsEntry("zone", "west");
        assertThat(site.log).contains("Warning: there are settings for orders-rs0-7, which is not a member");
        site.client.resource(site.service("orders-rs0-0")).delete();
    }

    @Test
    void aLoadBalancerGivesItsIpOrElseItsHostname() {
        site.deployReplset(2);

        ReplsetEndpoint result = site.expose(site.replset("LoadBalancer")
                .memberAnnotations(Map.of("orders-rs0-1:" + TestCluster.SIMULATE + "domain", "lb.example"))
                .sourceRanges(List.of("10.0.0.0/8"))
                .publishNotReadyAddresses(false));

        String ip = site.service("orders-rs0-0")
                .getStatus()
                .getLoadBalancer()
                .getIngress()
                .get(0)
                .getIp();
        assertThat(result.members()).containsExactly(ip + ":27017", "orders-rs0-1.lb.example:27017");
        assertThat(spec("orders-rs0-0").getExternalTrafficPolicy()).isEqualTo("Cluster");
        assertThat(spec("orders-rs0-0").getLoadBalancerSourceRanges()).containsExactly("10.0.0.0/8");
        assertThat(spec("orders-rs0-0").getPublishNotReadyAddresses()).isNull();
    }

    @Test
    void ipv6AddressesAreInBrackets() {
        site.deployReplset(1);

        assertThat(site.expose(site.replset("ClusterIP").ipFamily("IPv6")).uri())
                .isEqualTo("mongodb://[" + site.ipOf("orders-rs0-0") + "]:27017/?replicaSet=rs0")
                .contains("[fd00:");
        assertThatThrownBy(() -> site.expose(site.replset("ClusterIP").ipFamily("IPv4")))
                .hasMessageContaining("not IPv4");
    }

    private ServiceSpec spec(String service) {
        return site.service(service).getSpec();
    }

    private int nodePort(String service) {
        return spec(service).getPorts().get(0).getNodePort();
    }

    private Map<String, String> annotations(String service) {
        return site.service(service).getMetadata().getAnnotations();
    }
}
