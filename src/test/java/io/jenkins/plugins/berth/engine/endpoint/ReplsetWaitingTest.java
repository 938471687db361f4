package io.jenkins.plugins.berth.engine.endpoint;

import static io.jenkins.plugins.berth.engine.endpoint.Site.PERCONA_LABELS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What exposing a replica set waits for, and how a wait ends. */
@Execution(ExecutionMode.CONCURRENT)
class ReplsetWaitingTest {
    private final Site site = new Site();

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
    void aMistypedNameLeavesNothingBehind() {
        site.deployReplset(1);

        assertThatThrownBy(() -> site.expose(ReplsetRequest.of("ordres", "rs0")
                        .namespace(site.namespace)
                        .timeout(Duration.ZERO)))
                .hasMessageContaining("instance=ordres");
        assertThat(site.serviceNames()).isEmpty();
    }
}
