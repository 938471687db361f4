package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfigBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElector;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** This process's candidacy for the Lease {@code NAME-lock}. Closing it hands the Lease to a standby at once. */
final class Leadership implements AutoCloseable {
    record Candidate(String namespace, String operatorName, String identity) {}

    private static final int TRIES_PER_DEADLINE = 5;

    private final CompletableFuture<Void> elected = new CompletableFuture<>();
    private final LeaderElector elector;
    private final CompletableFuture<?> campaign;
    private final Events events;

    Leadership(
            KubernetesClient client,
            Candidate candidate,
            Settings.Election timing,
            Consumer<BerthException> onLoss,
            Events events) {
        this.events = events;
        String name = candidate.operatorName() + "-lock";
        String lease = "the Lease " + candidate.namespace() + "/" + name;
        checkUsable(client, candidate.namespace(), name, lease);
        Runnable lost = () -> onLoss.accept(
                new BerthException("lost " + lease + "; stopping, since another operator may be leading"));
        Consumer<String> announce = leader -> {
            if (leader != null && !leader.isEmpty()) {
                events.progress(
                        leader.equals(candidate.identity())
                                ? "leading, by " + lease
                                : "standing by: " + leader + " holds " + lease);
            }
        };
        elector = client.leaderElector()
                .withConfig(new LeaderElectionConfigBuilder()
                        .withName(name)
                        .withLock(new LeaseLock(candidate.namespace(), name, candidate.identity()))
                        .withLeaseDuration(timing.leaseDuration())
                        .withRenewDeadline(timing.renewDeadline())
                        .withRetryPeriod(timing.renewDeadline().dividedBy(TRIES_PER_DEADLINE))
                        .withLeaderCallbacks(new LeaderCallbacks(() -> elected.complete(null), lost, announce))
                        .build())
                .build();
        campaign = elector.start();
    }

    CompletableFuture<Void> elected() {
        return elected;
    }

    @Override
    public void close() {
        campaign.cancel(false);
        try {
            elector.release();
        } catch (KubernetesClientException e) {
            events.warning(
                    "could not give up the Lease, so a standby will wait for it to expire: " + Causes.describe(e));
        }
    }

    /** The elector would retry a denial for ever, and in silence. */
    private static void checkUsable(KubernetesClient client, String namespace, String name, String lease) {
        try {
            if (client.leases().inNamespace(namespace).withName(name).get() == null) {
                client.leases()
                        .inNamespace(namespace)
                        .resource(new LeaseBuilder()
                                .withNewMetadata()
                                .withName(name)
                                .endMetadata()
                                .build())
                        .dryRun()
                        .create();
            }
        } catch (KubernetesClientException e) {
            if (e.getCode() != 409) {
                throw new BerthException("cannot use " + lease + ": " + Causes.describe(e), e);
            }
        }
    }
}
