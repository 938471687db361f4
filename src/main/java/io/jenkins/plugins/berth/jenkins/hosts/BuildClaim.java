package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.AbortException;
import hudson.FilePath;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.Run;
import hudson.remoting.RequestAbortedException;
import hudson.slaves.WorkspaceList;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.claim.Holder;
import io.jenkins.plugins.berth.engine.claim.HostClaim;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;

/** One step's claim with its files, from the asking to the cleaning up. It lives in memory only. */
final class BuildClaim {
    /** Hears what happens while the hosts are in use. */
    interface User {
        void lost(ClaimLost cause);

        /** The agent that renewed the claim has gone away. */
        void disconnected();
    }

    private static final Logger LOGGER = Logger.getLogger(BuildClaim.class.getName());

    private final Build build;
    private final Holder holder;
    private final String node;
    private final String folder;
    private final AtomicBoolean ended = new AtomicBoolean();
    private volatile @Nullable ClaimHandle handle;

    private BuildClaim(Build build, String node, String folder) {
        this.build = build;
        this.node = node;
        this.folder = folder;
        holder = ControllerClaims.holderFor(build.run(), build.operationId());
    }

    /** From here on, the end of the build ends the claim. */
    static BuildClaim begin(Build build) throws IOException {
        FilePath workspace = build.workspace();
        Computer agent = workspace == null ? null : workspace.toComputer();
        FilePath temporary = workspace == null ? null : WorkspaceList.tempDir(workspace);
        if (agent == null || temporary == null) {
            throw new AbortException("claimAnsibleHost needs a workspace on an agent that is online");
        }
        BuildClaim claim = new BuildClaim(
                build,
                agent.getName(),
                temporary.child("berth-claim-" + build.operationId()).getRemote());
        ControllerClaims.get().register(claim);
        return claim;
    }

    Holder holder() {
        return holder;
    }

    boolean belongsTo(Run<?, ?> run) {
        return build.run().equals(run);
    }

    Optional<ClaimHandle> handle() {
        return Optional.ofNullable(handle);
    }

    /** Waits for hosts, and returns the variables for using them. */
    Map<String, String> acquire(ClaimOrder order, Instant askedAt) throws IOException, InterruptedException {
        List<String> candidates = build.onAgent(new ClaimOrder.FindCandidates(order));
        Duration timeout = order.timeout();
        if (timeout != null && build.isResumed()) {
            timeout = Collections.max(
                    List.of(Duration.ofMillis(1), timeout.minus(Duration.between(askedAt, Instant.now()))));
        }
        HostClaim.Grant grant =
                await(order, order.request(holder, candidates).timeout(timeout).inside(build.environment()));
        Map<String, String> variables = build.onAgent(new ClaimOrder.WriteFiles(order, grant, folder));
        ClaimedHostsAction.of(build.run()).began(holder.id(), order.pool(), grant.hosts());
        build.listener().getLogger().println("Claimed " + String.join(", ", grant.hosts()));
        return variables;
    }

    /** Takes the hosts up again after a restart or a reconnect, or throws if they were lost meanwhile. */
    void resume(ClaimOrder order) throws IOException, InterruptedException {
        List<String> hosts = ClaimedHostsAction.of(build.run()).hostsOf(holder.id());
        await(
                order,
                order.request(holder, hosts)
                        .count(hosts.size())
                        .timeout(order.lease())
                        .resuming());
    }

    void watch(User user) {
        ClaimHandle watched = Objects.requireNonNull(handle);
        Computer.threadPoolForRemoting.execute(() -> {
            try {
                String reason = watched.awaitLoss();
                if (!reason.isEmpty()) {
                    user.lost(report(reason));
                }
            } catch (IOException | RequestAbortedException e) {
                if (!ended.get() && !ControllerClaims.isShuttingDown()) {
                    user.disconnected();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    ClaimLost report(String reason) {
        build.listener().error(reason);
        return new ClaimLost(reason);
    }

    /** Frees the hosts and deletes the files, also on an interrupted thread. */
    void end() {
        if (ended.getAndSet(true)) {
            return;
        }
        attempt("delete " + folder, () -> {
            Node agent = node.isEmpty() ? Jenkins.get() : Jenkins.get().getNode(node);
            FilePath files = agent == null ? null : agent.createPath(folder);
            if (files == null) {
                throw new IOException("the agent is offline");
            }
            files.deleteRecursive();
        });
        handle().ifPresent(open -> attempt("release the claim, which is left to expire", open::close));
        ControllerClaims.get().forget(this);
        ClaimedHostsAction.ended(build.run(), holder.id())
                .ifPresent(hosts -> build.listener().getLogger().println("Released " + hosts));
    }

    void suspend() {
        handle().ifPresent(open -> attempt("suspend the claim", () -> {
            try {
                open.suspend();
            } catch (IOException | RequestAbortedException e) {
                LOGGER.log(Level.FINE, "an agent that has gone suspends its claims itself", e);
            }
        }));
    }

    private HostClaim.Grant await(ClaimOrder order, ClaimRequest.Builder request)
            throws IOException, InterruptedException {
        ClaimOrder.Place place = order.place();
        ClaimHandle opened = place == null
                ? ControllerClaims.get()
                        .open(request.build(), Events.toLines(build.listener().getLogger()::println))
                : build.onAgent(new OpenClaim.InCluster(place, request.build()));
        handle = opened;
        if (ended.get()) {
            opened.close();
            throw new InterruptedException();
        }
        try {
            return opened.awaitHosts();
        } catch (IOException | RequestAbortedException e) {
            // If the agent has gone, this fails in the way that makes the step wait for it and start again.
            build.onAgent(new ClaimOrder.FindCandidates(order));
            throw e;
        }
    }

    private interface Chore {
        void run() throws IOException, InterruptedException;
    }

    /** On another thread and for a limited time, since an agent that hangs must not hold the build up. */
    private void attempt(String what, Chore chore) {
        try {
            CompletableFuture<Void> done = new CompletableFuture<>();
            Computer.threadPoolForRemoting.execute(() -> {
                try {
                    chore.run();
                    done.complete(null);
                } catch (IOException | InterruptedException | RuntimeException e) {
                    done.completeExceptionally(e);
                }
            });
            done.orTimeout(30, TimeUnit.SECONDS).join();
        } catch (CompletionException | RejectedExecutionException e) {
            build.listener().getLogger().println("Warning: could not " + what + ": " + e.getCause());
            LOGGER.log(Level.FINE, what, e);
        }
    }
}
