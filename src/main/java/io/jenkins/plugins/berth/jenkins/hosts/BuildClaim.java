package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.FilePath;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.Run;
import hudson.remoting.Channel;
import hudson.remoting.RequestAbortedException;
import hudson.slaves.WorkspaceList;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.claim.Holder;
import io.jenkins.plugins.berth.engine.claim.HostClaim;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.Chores;
import io.jenkins.plugins.berth.jenkins.execution.Pause;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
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
    private final ClaimNews news = new ClaimNews();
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
            throw new IOException(
                    "claimAnsibleHost needs a workspace on an agent that is online", new ClosedChannelException());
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

    /** Enters the queue. What follows the pause gives the variables for using the hosts. */
    Pause acquire(ClaimOrder order, Instant askedAt) throws IOException, InterruptedException {
        List<String> candidates = build.onAgent(new ClaimOrder.FindCandidates(order));
        Duration timeout = order.timeout();
        if (timeout != null && build.isResumed()) {
            timeout = Collections.max(
                    List.of(Duration.ofMillis(1), timeout.minus(Duration.between(askedAt, Instant.now()))));
        }
        enter(order, order.request(holder, candidates).timeout(timeout).inside(build.environment()));
        return new Pause(news.granted, () -> new StepResult("", take(order)));
    }

    private Map<String, String> take(ClaimOrder order) throws IOException, InterruptedException {
        HostClaim.Grant grant = grant(order);
        Map<String, String> variables = build.onAgent(new ClaimOrder.WriteFiles(order, grant, folder));
        ClaimedHostsAction.of(build.run()).began(holder.id(), order.pool(), grant.hosts());
        build.listener().getLogger().println("Claimed " + String.join(", ", grant.hosts()));
        return variables;
    }

    /** Takes the hosts up again after a restart or a reconnect, which fails if they were lost meanwhile. */
    Pause resume(ClaimOrder order) throws IOException, InterruptedException {
        List<String> hosts = ClaimedHostsAction.of(build.run()).hostsOf(holder.id());
        enter(
                order,
                order.request(holder, hosts)
                        .count(hosts.size())
                        .timeout(order.lease())
                        .resuming());
        return new Pause(news.granted, () -> {
            grant(order);
            return StepResult.of("");
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void watch(User user) {
        news.lost.whenCompleteAsync(
                (reason, failure) -> {
                    if (failure == null) {
                        user.lost(report(reason));
                    } else if (!ended.get() && !news.lost.isCancelled() && !ControllerClaims.isShuttingDown()) {
                        user.disconnected();
                    }
                },
                Computer.threadPoolForRemoting);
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
        news.stop();
        Node agent = node.isEmpty() ? Jenkins.get() : Jenkins.get().getNode(node);
        Chores.delete(build.listener(), agent == null ? null : agent.createPath(folder), folder);
        handle().ifPresent(open ->
                Chores.attempt(build.listener(), "release the claim, which is left to expire", open::close));
        ControllerClaims.get().forget(this);
        ClaimedHostsAction.ended(build.run(), holder.id())
                .ifPresent(hosts -> build.listener().getLogger().println("Released " + hosts));
    }

    void suspend() {
        handle().ifPresent(open -> Chores.attempt(build.listener(), "suspend the claim", () -> {
            try {
                open.suspend();
            } catch (IOException | RequestAbortedException e) {
                LOGGER.log(Level.FINE, "an agent that has gone suspends its claims itself", e);
            }
        }));
    }

    private void enter(ClaimOrder order, ClaimRequest.Builder request) throws IOException, InterruptedException {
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
        FilePath workspace = Objects.requireNonNull(build.workspace());
        news.follow(opened, place != null && workspace.getChannel() instanceof Channel channel ? channel : null);
    }

    /** Once the wait is over. */
    private HostClaim.Grant grant(ClaimOrder order) throws IOException, InterruptedException {
        try {
            return news.granted.get();
        } catch (CancellationException e) {
            throw new InterruptedException();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof BerthException refusal) {
                throw refusal;
            }
            // If the agent has gone, this fails in the way that makes the step wait for it and start again.
            build.onAgent(new ClaimOrder.FindCandidates(order));
            throw new IOException(e.getCause());
        }
    }
}
