package io.jenkins.plugins.berth.engine.claim;

import static io.jenkins.plugins.berth.engine.claim.Claimers.enqueue;
import static io.jenkins.plugins.berth.engine.claim.Claimers.hold;
import static io.jenkins.plugins.berth.engine.claim.Claimers.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class LeaseClaimsTest extends HostClaimsContract {
    private static final Duration SHORT = Duration.ofSeconds(6);

    private final String namespace = TestCluster.shared().newNamespace();
    private final Cluster cluster = Cluster.connect(TestCluster.shared().connection());

    @Override
    HostClaims open() {
        return HostClaims.inCluster(cluster, namespace);
    }

    @AfterEach
    void disconnect() {
        cluster.close();
    }

    @Test
    void aHolderThatIsCutOffIsToldBeforeItsHostGoesToTheNext() {
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster far = Cluster.connect(proxy.connection().build());
                HostClaims distant = HostClaims.inCluster(far, namespace)) {
            HostClaim holder = hold(distant, request("distant", "a").lease(SHORT));
            CompletableFuture<String> lost = holder.lost();
            HostClaim next = enqueue(claims, request("next", "a"));

            proxy.pause();
            next.await();

            assertThat(lost.getNow("not told")).startsWith("lost the claim on a: it could not be renewed in time");
        }
    }

    @Test
    void aNewcomerTakesADeadHoldersHostAndLeavesALiveOnesAlone() {
        HostClaim alive = hold(claims, request("alive", "a"));
        try (HostClaims doomed = open()) {
            hold(doomed, request("dead", "b").lease(SHORT));
        }
        Eventually.holds(
                "the expiry", () -> claims.status().stream().anyMatch(s -> s.state() == ClaimStatus.State.EXPIRED));

        Eventually.holds("a newcomer to see that at once", () -> {
            try (HostClaims newcomer = open();
                    HostClaim claim = newcomer.claim(
                            request("new", "a", "b").timeout(Duration.ZERO).build(), Events.NONE)) {
                return claim.granted()
                        .handle((grant, failure) ->
                                grant != null && grant.hosts().equals(List.of("b")))
                        .join();
            }
        });
        assertThat(alive.lost()).isNotDone();
    }

    @Test
    void anUnreadableClaimStopsNewcomersButNotHolders() {
        HostClaim holder = hold(claims, request("holder", "a").lease(Duration.ofHours(1)));
        Supplier<Tree> renewal = () -> Tree.of(
                cluster.get(ClaimLease.reference(namespace, holder.await().id()))
                        .orElseThrow(),
                "spec",
                "renewTime");
        cluster.create(Map.of(
                "apiVersion", "coordination.k8s.io/v1",
                "kind", "Lease",
                "metadata",
                        Map.of("name", "odd", "namespace", namespace, "labels", Map.of(ClaimLease.POOL, "default"))));

        assertThatThrownBy(this::open)
                .hasMessageContaining("/odd holds a claim that this version of Berth cannot read");
        for (int i = 0; i < 2; i++) {
            Tree before = renewal.get();
            Eventually.holds("a renewal", () -> !renewal.get().equals(before));
        }
        assertThat(holder.lost()).isNotDone();
    }

    @Test
    void aHolderWhoseLeaseIsDeletedIsToldAndDoesNotBringItBack() {
        HostClaim holder = hold(claims, request("holder", "a"));

        cluster.delete(ClaimLease.reference(namespace, holder.await().id()));

        assertThat(holder.lost().join()).contains("was deleted");
        holder.close();
        assertThat(cluster.list(ClaimLease.allIn(namespace))).isEmpty();
    }

    @Test
    void writesWhoseAnswersAreLostNeitherDoubleNorLeakAClaim() {
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster far = Cluster.connect(
                        proxy.connection().retryFor(Duration.ZERO).build());
                HostClaims distant = HostClaims.inCluster(far, namespace)) {
            proxy.loseAnswer(3, FaultyProxy.Call::isWrite);

            hold(distant, request("distant", "a", "b")).close();

            assertThat(cluster.list(ClaimLease.allIn(namespace))).isEmpty();
        }
    }

    @Test
    void theClaimOfAPodThatHasFinishedOrGoneIsTakenBackBeforeItExpires() {
        for (String name : List.of("finishing", "leaving")) {
            ObjectRef pod = ObjectRef.of(cluster.create(Map.of(
                    "apiVersion",
                    "v1",
                    "kind",
                    "Pod",
                    "metadata",
                    Map.of(
                            "name",
                            name,
                            "namespace",
                            namespace,
                            "annotations",
                            Map.of(TestCluster.SIMULATE + "run-time", "forever")),
                    "spec",
                    Map.of("restartPolicy", "Never", "containers", List.of(Map.of("name", "c", "image", "i"))))));
            HostClaim holder = hold(
                    claims,
                    ClaimRequest.of(HostPod.named(name, cluster, namespace).holder(), "rigs", List.of(name))
                            .lease(Duration.ofHours(1)));
            assertThatThrownBy(() -> claimNow(request("early", name))).hasMessageContaining("held by " + name);

            if (name.equals("leaving")) {
                cluster.delete(pod, DeleteOptions.BACKGROUND.immediately());
            } else {
                cluster.patch(
                        pod,
                        Patch.merge(Map.of(
                                "metadata", Map.of("annotations", Map.of(TestCluster.SIMULATE + "run-time", "")))));
                Eventually.holds(
                        "the pod to finish", () -> Tree.of(cluster.get(pod).orElseThrow(), "status", "phase")
                                .string()
                                .equals("Succeeded"));
            }

            assertThat(claimNow(request("next", name))).containsExactly(name);
            assertThat(holder.lost().join()).startsWith("lost the claim on " + name);
        }
    }

    @Test
    void aClaimerThatMayNotWriteLeasesFailsAndSaysWhy() {
        Path kubeconfig = TestCluster.shared()
                .kubeconfigWith(namespace, Rights.to("get,list,watch", "leases.coordination.k8s.io"));
        try (Cluster reader =
                        Cluster.connect(Connection.kubeconfigFile(kubeconfig).build());
                HostClaims readOnly = HostClaims.inCluster(reader, namespace);
                HostClaim claim = readOnly.claim(request("reader", "a").build(), Events.NONE)) {
            assertThatThrownBy(claim::await).hasMessageContaining("cannot create resource \"leases\"");
        }
    }
}
