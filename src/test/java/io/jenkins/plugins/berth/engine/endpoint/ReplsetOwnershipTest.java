package io.jenkins.plugins.berth.engine.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.endpoint.ServiceChange.Action;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which Services exposing a replica set changes or removes, and which it leaves alone. */
@Execution(ExecutionMode.CONCURRENT)
class ReplsetOwnershipTest {
    private final Site site = new Site();

    @Test
    void scalingDownRemovesOnlyServicesThatBerthMade() {
        StatefulSet set = site.deployReplset(3);
        site.create(Site.serviceOf(
                        "orders-rs0-2", Map.of("statefulset.kubernetes.io/pod-name", "orders-rs0-2"), "db", 27017)
                .build());
        List<String> before = site.expose(site.replset("ClusterIP")).members();
        site.patch(set, Map.of("spec", Map.of("replicas", 1)));

        assertThat(site.expose(site.replset("ClusterIP").dryRun(true)).services())
                .contains(new ServiceChange("orders-rs0-1", Action.DELETED));
        assertThat(site.serviceNames()).contains("orders-rs0-1");
        assertThat(site.expose(site.replset("ClusterIP")).members()).containsExactly(before.get(0));
        assertThat(site.serviceNames()).containsExactly("orders-rs0", "orders-rs0-0", "orders-rs0-2");
    }

    @Test
    void withoutSightOfTheStatefulSetNothingIsRemovedUnlessMembersIsGiven() {
        StatefulSet set = site.deployReplset(2);
        site.expose(site.replset("ClusterIP"));
        site.patch(set, Map.of("spec", Map.of("replicas", 1)));
        Eventually.holds(
                "one pod",
                () -> site.client
                                .pods()
                                .inNamespace(site.namespace)
                                .list()
                                .getItems()
                                .size()
                        == 1);
        Connection limited = site.connectionWith(
                Rights.to("get,list,watch,create,update,delete", "services").and("list,watch", "pods"));

        site.through(
                limited, endpoints -> endpoints.expose(site.replset("ClusterIP").build()));
        assertThat(site.serviceNames()).contains("orders-rs0-1");
        assertThat(site.log).anyMatch(line -> line.contains("permission to get StatefulSets"));

        site.through(
                limited,
                endpoints ->
                        endpoints.expose(site.replset("ClusterIP").members(1).build()));
        assertThat(site.serviceNames()).doesNotContain("orders-rs0-1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "ClusterIP", "NodePort", "LoadBalancer"})
    void aSecondRunWritesNothing(String type) {
        site.deployReplset(1);
        ReplsetRequest.Builder request = site.replset(type).annotations(Map.of("team", "shop"));
        ReplsetEndpoint first = site.expose(request);

        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared())) {
            ReplsetEndpoint second =
                    site.through(proxy.connection().build(), endpoints -> endpoints.expose(request.build()));

            assertThat(second.members()).isEqualTo(first.members());
            assertThat(proxy.writes()).isEmpty();
        }
    }

    @Test
    void onlyBerthsOwnAnnotationsAreRemoved() {
        site.deployReplset(1);
        site.expose(site.replset("ClusterIP").annotations(Map.of("old", "1")));
        site.annotate("orders-rs0-0", "theirs", "2");

        site.expose(site.replset("ClusterIP").annotations(Map.of("new", "3")));

        assertThat(annotations("orders-rs0-0")).containsKeys("theirs", "new").doesNotContainKey("old");
    }

    @Test
    void anOperatorsServiceIsReadEvenWithoutPermissionToSeeItsOwner() {
        site.deployReplset(1);
        var theirs = site.create(Site.serviceOf("orders-rs0-0", Map.of("a", "b"), "mongodb", 27019)
                .editMetadata()
                .addToOwnerReferences(site.newOwner("orders"))
                .endMetadata()
                .build());
        Connection limited = site.connectionWith(Rights.to("*", "services", "pods", "statefulsets.apps"));

        for (Connection connection : List.of(TestCluster.shared().connection(), limited)) {
            ReplsetEndpoint result = site.through(
                    connection,
                    endpoints -> endpoints.expose(site.replset("LoadBalancer").build()));

            assertThat(result.members()).containsExactly(theirs.getSpec().getClusterIP() + ":27019");
            assertThat(site.service("orders-rs0-0")).isEqualTo(theirs);
        }
        assertThat(site.log)
                .anyMatch(line ->
                        line.endsWith("read, because ConfigMap orders keeps it as a ClusterIP, not a LoadBalancer"));
    }

    @Test
    void servicesThatThePerconaOperatorWouldDeleteDrawAWarningAndAreNotMadeOverAndOver() {
        String advice = "set expose.enabled and expose.type for rs0 in PerconaServerMongoDB orders";
        site.deployReplset(1);
        site.create(Site.serviceOf("orders-rs0", Map.of("app.kubernetes.io/replset", "rs0"), "mongodb", 27017)
                .editMetadata()
                .addToOwnerReferences(new OwnerReference(
                        "psmdb.percona.com/v1",
                        null,
                        true,
                        "PerconaServerMongoDB",
                        "orders",
                        site.declarePercona("{}")))
                .endMetadata()
                .editSpec()
                .withClusterIP("None")
                .endSpec()
                .build());

        site.expose(site.replset("ClusterIP"));
        assertThat(site.log).anyMatch(line -> line.startsWith("Warning") && line.endsWith(advice));

        var run = Site.inBackground(() -> site.expose(
                site.replset("LoadBalancer").annotations(Map.of(TestCluster.SIMULATE + "address-after", "never"))));
        site.awaitLogged("the load balancer of Service orders-rs0-0");
        site.client.resource(site.service("orders-rs0-0")).delete();

        assertThatThrownBy(run::join).hasMessageContainingAll("Service orders-rs0-0 was deleted", advice);
        assertThat(site.serviceNames()).containsExactly("orders-rs0");
    }

    @Test
    void aSelectorServesAnotherChartWhoseHeadlessServiceIsLeftAlone() {
        site.create(Site.statefulSet("mongo", Map.of("app", "mongo"), 1).build());
        var theirs = site.create(Site.serviceOf("orders-rs0", Map.of("app", "mongo"), "tcp", 27017)
                .editMetadata()
                .addToAnnotations("meta.helm.sh/release-name", "db")
                .endMetadata()
                .editSpec()
                .withClusterIP("None")
                .endSpec()
                .build());

        ReplsetEndpoint result =
                site.expose(site.replset("").selector(Map.of("app", "mongo")).dnsSuffix("svc.example"));

        assertThat(result.members()).containsExactly("mongo-0.orders-rs0." + site.namespace + ".svc.example:27017");
        assertThat(site.service("orders-rs0")).isEqualTo(theirs);
    }

    @Test
    void anUnrelatedServiceOfTheSameNameIsNotTakenOver() {
        site.deployReplset(1);
        site.create(
                Site.serviceOf("orders-rs0", Map.of("app", "web"), "http", 80).build());

        assertThatThrownBy(() -> site.expose(site.replset("ClusterIP")))
                .hasMessageContaining("orders-rs0 exists and was made by somebody else");
        assertThat(site.serviceNames()).containsExactly("orders-rs0");
    }

    @Test
    void whatTheServerRefusesOrAPodNameThatIsNoServiceNameChangesNothing() {
        site.deployReplset(1);
        site.create(Site.statefulSet("1db", Map.of("app", "mongo"), 1).build());
        Eventually.holds(
                "the pods",
                () -> site.client
                                .pods()
                                .inNamespace(site.namespace)
                                .list()
                                .getItems()
                                .size()
                        == 2);

        assertThatThrownBy(() -> site.expose(site.replset("LoadBalancer").sourceRanges(List.of("everybody"))))
                .hasMessageContaining("everybody");
        assertThatThrownBy(() -> site.expose(site.replset("ClusterIP").selector(Map.of("app", "mongo"))))
                .hasMessage("the Service name \"1db-0\" must start with a letter");
        assertThat(site.serviceNames()).isEmpty();
    }

    @Test
    void aDryRunMakesNothingAndInventsNoAddress() {
        site.deployReplset(1);
        Eventually.holds("the pod", () -> !site.client
                .pods()
                .inNamespace(site.namespace)
                .list()
                .getItems()
                .isEmpty());

        ReplsetEndpoint result = site.expose(site.replset("ClusterIP").dryRun(true));

        assertThat(result.uri()).isEmpty();
        assertThat(result.services()).extracting(ServiceChange::action).containsExactly(Action.CREATED, Action.CREATED);
        assertThat(site.serviceNames()).isEmpty();
    }

    @Test
    void publicAddressesThatAreNoLongerAskedForDrawAWarningUntilTheyArePruned() {
        site.deployReplset(1);
        site.expose(site.replset("LoadBalancer"));

        site.expose(site.replset(""));
        assertThat(site.log).anyMatch(line -> line.matches("Warning: .*orders-rs0-0 \\(LoadBalancer 127.*prune.*"));
        assertThat(site.serviceNames()).contains("orders-rs0-0");

        site.expose(site.replset("").prune(true));
        assertThat(site.serviceNames()).containsExactly("orders-rs0");
    }

    private Map<String, String> annotations(String service) {
        return site.service(service).getMetadata().getAnnotations();
    }
}
