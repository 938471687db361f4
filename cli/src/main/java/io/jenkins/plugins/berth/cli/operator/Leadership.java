package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfigBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElector;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Causes;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** This process's candidacy for the Lease {@code NAME-lock}. Closing it hands the Lease to a standby at once. */
final class Leadership implements AutoCloseable {
    record Candidate(String namespace, String operatorName, String identity) {
        String leaseName() {
            return operatorName + "-lock";
        }

        String lease() {
            return "the Lease " + namespace + "/" + leaseName();
        }
    }

    private static final int TRIES_PER_DEADLINE = 5;

    private final CompletableFuture<Void> elected = new CompletableFuture<>();
    private final LeaderElector elector;
    private final CompletableFuture<?> campaign;
    private final Events events;

    /** Empty if Leases are denied and nobody asked for an election, since ansible-operator would then hold none. */
    static Optional<Leadership> campaign(
            KubernetesClient client,
            Candidate candidate,
            Settings.Election election,
            Consumer<BerthException> onLoss,
            Events events) {
        try {
            checkUsable(client, candidate);
        } catch (KubernetesClientException e) {
            String problem = "cannot use " + candidate.lease() + ": " + Causes.describe(e);
            if (election.required() || e.getCode() != HttpURLConnection.HTTP_FORBIDDEN) {
                throw new BerthException(problem, e);
            }
            events.warning("running without leader election, so keep to one replica; " + problem);
            return Optional.empty();
        }
        return Optional.of(new Leadership(client, candidate, election, onLoss, events));
    }

    private Leadership(
            KubernetesClient client,
            Candidate candidate,
            Settings.Election timing,
            Consumer<BerthException> onLoss,
            Events events) {
        this.events = events;
        String name = candidate.leaseName();
        String lease = candidate.lease();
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
    private static void checkUsable(KubernetesClient client, Candidate candidate) {
        Lease blank = new LeaseBuilder()
                .withNewMetadata()
                .withName(candidate.leaseName())
                .endMetadata()
                .build();
        var lease = client.leases().inNamespace(candidate.namespace()).resource(blank);
        if (lease.get() == null) {
            tolerating(HttpURLConnection.HTTP_CONFLICT, () -> lease.dryRun().create());
        }
        PatchContext trial = new PatchContext.Builder()
                .withPatchType(PatchType.JSON_MERGE)
                .withDryRun(List.of("All"))
                .build();
        tolerating(HttpURLConnection.HTTP_NOT_FOUND, () -> lease.patch(trial, "{}"));
    }

    private static void tolerating(int code, Runnable request) {
        try {
            request.run();
        } catch (KubernetesClientException e) {
            if (e.getCode() != code) {
                throw e;
            }
        }
    }
}
