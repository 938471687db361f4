package io.jenkins.plugins.berth.cli.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Service;
import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.endpoint.Site;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EndpointCommandsTest {
    private final Site site = new Site();
    private final Terminal terminal = new Terminal()
            .withVariable("KUBECONFIG", TestCluster.shared().kubeconfig())
            .withVariable("HELM_NAMESPACE", site.namespace);

    @Test
    void exposePrintsTheUriOrJsonAndReportsChangesOnStandardError() {
        site.deployReplset(1);

        Outcome first = terminal.run("replset", "expose", "orders", "rs0", "--type", "ClusterIP");

        String member = site.ipOf("orders-rs0-0") + ":27017";
        String uri = "mongodb://" + member + "/?replicaSet=rs0";
        assertThat(first.succeeded()).isEqualTo(uri + "\n");
        assertThat(first.err()).contains("Service " + site.namespace + "/orders-rs0-0 created");
        assertThat(terminal.run("replset", "expose", "orders", "rs0", "--type=clusterip", "-o", "json")
                        .succeeded())
                .isEqualTo("{\"members\":[\"" + member + "\"],\"uri\":\"" + uri + "\"}\n");
    }

    @Test
    void exposePassesItsFlagsOn() {
        site.deployReplset(1);
        String flags = "--type=LoadBalancer --members=1 --port=27018 -l app.kubernetes.io/instance=orders --timeout=2m"
                + " --traffic-policy=Local --annotation=a=1,2 --member-annotation=orders-rs0-0:b=x=y --ready-only"
                + " --source-range=fd00::/8 --ip-family=IPv6 -o yaml";

        String out = terminal.run((Object[]) ("replset expose orders rs0 " + flags).split(" "))
                .succeeded();

        assertThat(Tree.of(Yaml.readMap(out, "output"), "uri").string()).matches("mongodb://\\[fd00:97:.*]:27018/.*");
        Service service = site.service("orders-rs0-0");
        assertThat(service.getMetadata().getAnnotations())
                .containsEntry("a", "1,2")
                .containsEntry("b", "x=y");
        assertThat(service.getSpec().getExternalTrafficPolicy()).isEqualTo("Local");
        assertThat(service.getSpec().getLoadBalancerSourceRanges()).containsExactly("fd00::/8");
        assertThat(service.getSpec().getPublishNotReadyAddresses()).isNull();
        assertThat(site.service("orders-rs0").getSpec().getSelector()).containsOnlyKeys("app.kubernetes.io/instance");
    }

    @Test
    void endpointPrintsMonHostAConfigurationOrJson() {
        String out = terminal.run("mon", "endpoint", "a", "--ceph-version", "luminous", "--port", 6790)
                .succeeded();

        String ip = site.ipOf("rook-ceph-mon-a");
        String endpoint = "[v2:" + ip + ":3300]";
        assertThat(out).isEqualTo(ip + ":6790\n");
        assertThat(terminal.run("mon", "endpoint", "a", "--msgr2-only", "-o", "conf")
                        .succeeded())
                .isEqualTo("[global]\nmon_host = " + endpoint + "\n");
        assertThat(Json.readMap(
                        terminal.run("mon", "endpoint", "a", "--msgr2-only", "-o", "json")
                                .succeeded(),
                        "output"))
                .containsEntry("mons", List.of(Map.of("id", "a", "ip", ip, "endpoint", endpoint)))
                .containsEntry("monHost", endpoint);
    }

    @Test
    void aFailureIsOneLineAndNothingIsMade() {
        assertThat(terminal.run("mon", "endpoint", "a", "B").failed())
                .isEqualTo("Error: a monitor's ID must be lower-case letters, digits and inner hyphens, not \"B\"\n");
        assertThat(terminal.run("replset", "expose", "orders", "rs0", "--member-annotation", "a=b")
                        .failed())
                .contains("POD:KEY")
                .hasLineCount(1);
        assertThat(terminal.run("mon", "endpoint", "a", "--dry-run").err()).contains("created (dry run)");
        assertThat(terminal.withVariable("KUBECONFIG", TestCluster.shared().kubeconfigWith(site.namespace, Rights.NONE))
                        .run("mon", "endpoint", "a")
                        .failed())
                .contains("denied")
                .hasLineCount(1);
        assertThat(site.serviceNames()).isEmpty();
    }
}
