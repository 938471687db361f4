package io.jenkins.plugins.berth.engine.endpoint;

import static io.jenkins.plugins.berth.engine.endpoint.Site.PERCONA_LABELS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.endpoint.ServiceChange.Action;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    void allServicesAreMadeBeforeTheOneWaitForLateLoadBalancers() {
        site.deployReplset(3);
        String delay = TestCluster.SIMULATE + "address-after";

        var run =
                Site.inBackground(() -> site.expose(site.replset("LoadBalancer").annotations(Map.of(delay, "never"))));
        site.awaitLogged("the load balancer of Service orders-rs0-2");

        assertThat(run).isNotDone();
        IntStream.range(0, 3).forEach(n -> site.annotate("orders-rs0-" + n, delay, ""));
        assertThat(run.join().members()).hasSize(3).allMatch(member -> member.startsWith("127.97."));
    }

    @Test
    void theTimeoutNamesTheLoadBalancerThatNeverCame() {
        site.deployReplset(2);
        ReplsetRequest.Builder request = site.replset("LoadBalancer")
                .memberAnnotations(Map.of("orders-rs0-1:" + TestCluster.SIMULATE + "address-after", "never"));
        site.expose(site.replset("ClusterIP"));
        assertThatThrownBy(() -> site.expose(request.timeout(Duration.ZERO))).isInstanceOf(BerthException.class);
        Eventually.holds("the first address", () -> !site.service("orders-rs0-0")
                .getStatus()
                .getLoadBalancer()
                .getIngress()
                .isEmpty());

        assertThatThrownBy(() -> site.expose(request.timeout(Duration.ofMillis(300))))
                .hasMessage("timed out after 300ms waiting for the load balancer of Service orders-rs0-1");
    }

    @Test
    void podsAreAwaitedButNeedNotBeReady() {
        var run = Site.inBackground(() -> site.expose(site.replset("ClusterIP").members(2)));
        site.awaitLogged("Waiting for 2 pods (found 0) labelled app.kubernetes.io/instance=orders");

        site.create(Site.statefulSet("orders-rs0", PERCONA_LABELS, 2)
                .editSpec()
                .editTemplate()
                .editMetadata()
                .addToAnnotations(TestCluster.SIMULATE + "fail", "never-ready")
                .endMetadata()
                .endTemplate()
                .endSpec()
                .build());

        assertThat(run.join().members()).hasSize(2);
    }

    @Test
    void aMemberThatItsStatefulSetHasNotMadeYetIsAwaitedAndKeepsItsService() {
        StatefulSet set = site.create(Site.statefulSet("orders-rs0", PERCONA_LABELS, 2)
                .editSpec()
                .editTemplate()
                .editMetadata()
                .addToAnnotations(TestCluster.SIMULATE + "stop-time", "forever")
                .endMetadata()
                .endTemplate()
                .endSpec()
                .build());
        site.expose(site.replset("ClusterIP"));
        site.client
                .pods()
                .inNamespace(set.getMetadata().getNamespace())
                .withName("orders-rs0-1")
                .delete();

        assertThatThrownBy(() -> site.expose(site.replset("ClusterIP").timeout(Duration.ZERO)))
                .hasMessageEndingWith("waiting for pod orders-rs0-1");
        assertThat(site.expose(site.replset("ClusterIP").members(1)).members()).hasSize(1);
        assertThat(site.serviceNames()).contains("orders-rs0-1");
    }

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
    void ipv6AddressesAreInBrackets() {
        site.deployReplset(1);

        assertThat(site.expose(site.replset("ClusterIP").ipFamily("IPv6")).uri())
                .isEqualTo("mongodb://[" + site.ipOf("orders-rs0-0") + "]:27017/?replicaSet=rs0")
                .contains("[fd00:");
        assertThatThrownBy(() -> site.expose(site.replset("ClusterIP").ipFamily("IPv4")))
                .hasMessageContaining("not IPv4");
    }

    @Test
    void concurrentRunsAgree() {
        site.deployReplset(3);

        List<List<String>> results = Site.together(
                6, run -> site.expose(site.replset("LoadBalancer")).members());

        assertThat(results.get(0)).hasSize(3);
        assertThat(results)
                .containsOnly(site.expose(site.replset("LoadBalancer")).members());
    }

    @Test
    void aServiceThatIsBeingDeletedIsMadeAgainOnceItIsGone() {
        site.deployReplset(1);
        site.expose(site.replset("ClusterIP"));
        var doomed = site.service("orders-rs0-0");
        site.patch(doomed, Map.of("metadata", Map.of("finalizers", List.of("example.com/slow"))));
        site.client.resource(doomed).delete();

        var run = Site.inBackground(() -> site.expose(site.replset("ClusterIP")));
        site.awaitLogged("Waiting for the deletion of Service");
        site.patch(doomed, Map.of("metadata", Map.of("finalizers", List.of())));

        assertThat(run.join().members()).containsExactly(site.ipOf("orders-rs0-0") + ":27017");
        assertThat(site.service("orders-rs0-0").getMetadata().getUid())
                .isNotEqualTo(doomed.getMetadata().getUid());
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

    @Test
    void aMistypedNameLeavesNothingBehind() {
        site.deployReplset(1);

        assertThatThrownBy(() -> site.expose(ReplsetRequest.of("ordres", "rs0")
                        .namespace(site.namespace)
                        .timeout(Duration.ZERO)))
                .hasMessageContaining("instance=ordres");
        assertThat(site.serviceNames()).isEmpty();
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
