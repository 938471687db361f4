package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.FilePath;
import hudson.model.AbstractBuild;
import hudson.model.Computer;
import hudson.model.Result;
import hudson.model.Run;
import hudson.remoting.Channel;
import hudson.remoting.RequestAbortedException;
import hudson.slaves.WorkspaceList;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.claim.Batches;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jspecify.annotations.Nullable;

/** One claim of a step with its files, from the asking to the cleaning up. It lives in memory only. */
final class BuildClaim {
    /** Hears what happens while the hosts are in use. */
    interface User {
        /** It is called again and again if others may have the hosts by now. */
        void lost(ClaimLost cause);

        /** The agent that renewed the claim has gone away. */
        void disconnected();
    }

    private static final Logger LOGGER = Logger.getLogger(BuildClaim.class.getName());
    private static final Executor SHORTLY =
            CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS, Computer.threadPoolForRemoting);

    private final ControllerClaims controller = ControllerClaims.get();
    private final Build build;
    private final ClaimUse use;
    private final Holder holder;
    private final AtomicBoolean ending = new AtomicBoolean();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final ClaimNews news = new ClaimNews();
    private volatile @Nullable ClaimHandle handle;

    private BuildClaim(Build build, ClaimUse use) {
        this.build = build;
        this.use = use;
        holder = new Holder(Holder.Kind.BUILD, use.holderId, build.run().getFullDisplayName());
    }

    /** From here on, the end of the build ends the claim. Each step and batch is a holder of its own. */
    static BuildClaim begin(Build build, int batch) throws IOException {
        FilePath workspace = build.workspace();
        Computer agent = workspace == null ? null : workspace.toComputer();
        FilePath temporary = workspace == null ? null : WorkspaceList.tempDir(workspace);
        if (agent == null || temporary == null) {
            throw new IOException(
                    "claimAnsibleHost needs a workspace on an agent that is online", new ClosedChannelException());
        }
        String key = build.operationId() + (batch == 0 ? "" : "-" + batch);
        String folder = temporary.child("berth-claim-" + key).getRemote();
        ClaimUse fresh =
                new ClaimUse(key, key + "/" + build.run().getExternalizableId(), build.run(), agent.getName(), folder);
        BuildClaim claim = new BuildClaim(build, ControllerClaims.get().ledger().open(fresh));
        claim.controller.register(claim);
        return claim;
    }

    Holder holder() {
        return holder;
    }

    boolean belongsTo(Run<?, ?> run) {
        return build.run().equals(run);
    }

    /** The handle, if the claim is in that place and its agent is there. */
    Optional<ClaimHandle> handleIn(String place) {
        return Optional.ofNullable(handle).filter(open -> use.place.equals(place) && isLive());
    }

    /** Whether it still follows its claim. */
    boolean isLive() {
        return !ending.get() && !news.lost.isCompletedExceptionally();
    }

    List<String> findCandidates(ClaimOrder order) throws IOException, InterruptedException {
        return build.onAgent(new ClaimOrder.FindCandidates(order));
    }

    /** Enters the queue for some of the matching hosts. What follows the pause gives the variables for using them. */
    Pause acquire(ClaimOrder order, Instant askedAt) throws IOException, InterruptedException {
        List<String> matching = findCandidates(order);
        return acquire(
                order,
                order.request(holder, matching),
                matching,
                askedAt,
                grant -> grant.describeAmong(matching.size()));
    }

    /** The same, for all hosts of one batch. */
    Pause acquire(ClaimOrder order, Batches batches, int index, Instant askedAt)
            throws IOException, InterruptedException {
        List<String> hosts = batches.get(index);
        return acquire(
                order,
                order.request(holder, hosts).count(hosts.size()),
                batches.hosts(),
                askedAt,
                grant -> batches.describe(index));
    }

    private Pause acquire(
            ClaimOrder order,
            ClaimRequest.Builder request,
            List<String> matching,
            Instant askedAt,
            Function<HostClaim.Grant, String> describe)
            throws IOException, InterruptedException {
        Duration timeout = order.timeout();
        if (timeout != null && build.isResumed()) {
            timeout = Collections.max(
                    List.of(Duration.ofMillis(1), timeout.minus(Duration.between(askedAt, Instant.now()))));
        }
        enter(order, request.timeout(timeout).inside(build.environment()));
        controller.ledger().noteCandidates(use, matching);
        return new Pause(news.granted, () -> new StepResult("", take(order, describe)));
    }

    private Map<String, String> take(ClaimOrder order, Function<HostClaim.Grant, String> describe)
            throws IOException, InterruptedException {
        HostClaim.Grant grant;
        try {
            grant = grant(order);
        } catch (BerthException e) {
            if (!news.dismissed) {
                throw e;
            }
            String reason = e.getMessage().replaceFirst("^cannot claim ", "lost its place in the queue for ");
            throw new FlowInterruptedException(Result.ABORTED, true, report(reason));
        }
        use.hosts = new ArrayList<>(grant.hosts());
        use.since = System.currentTimeMillis();
        use.filesLeft = true;
        controller.ledger().save();
        Map<String, String> variables = build.onAgent(new ClaimOrder.WriteFiles(order, grant, use.folder));
        ClaimedHostsAction.of(build.run()).began(holder.id(), order.pool(), grant.hosts());
        build.listener().getLogger().println("Claimed " + describe.apply(grant));
        return variables;
    }

    /** Takes the hosts up again after a restart or a reconnect, which fails if they were lost meanwhile. */
    Pause resume(ClaimOrder order) throws IOException, InterruptedException {
        List<String> hosts = ClaimedHostsAction.of(build.run()).hostsOf(holder.id());
        use.hosts = new ArrayList<>(hosts);
        use.filesLeft = true;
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
                        stop(user, reason);
                    } else if (!ending.get() && !news.lost.isCancelled() && !controller.isShuttingDown()) {
                        user.disconnected();
                    }
                },
                Computer.threadPoolForRemoting);
    }

    /** A block may catch the interruption. It gets time for that only while its hosts are kept for it. */
    void stop(User user, String reason) {
        ClaimLost cause = report(reason);
        user.lost(cause);
        insist(user, cause);
    }

    private void insist(User user, ClaimLost cause) {
        SHORTLY.execute(() -> {
            if (!ending.get() && !controller.isShuttingDown()) {
                if (!isLeaving()) {
                    user.lost(cause);
                }
                insist(user, cause);
            }
        });
    }

    private boolean isLeaving() {
        ClaimHandle open = handle;
        try {
            return open != null && open.isLeaving();
        } catch (IOException | InterruptedException | RequestAbortedException agentHasGone) {
            return false;
        }
    }

    private ClaimLost report(String reason) {
        build.listener().error(reason);
        return new ClaimLost(reason);
    }

    /** Frees the hosts and deletes the files, also on an interrupted thread. */
    void end() {
        if (ending.getAndSet(true)) {
            return;
        }
        boolean connected = !news.lost.isCompletedExceptionally();
        news.stop();
        ClaimHandle open = handle;
        if (open != null && connected) {
            Chores.attempt(build.listener(), "release the claim", () -> {
                if (open.close()) {
                    use.leaseLeft = false;
                }
            });
        }
        controller.end(holder.id(), build.listener());
        controller.forget(this);
        ended.complete(null);
    }

    /** Completes when nothing more has to be waited for before the controller stops. */
    CompletableFuture<Void> abortUnlessResumable() {
        var executor = build.run() instanceof AbstractBuild<?, ?> freestyle ? freestyle.getExecutor() : null;
        if (executor == null) {
            return CompletableFuture.completedFuture(null);
        }
        executor.interrupt(Result.ABORTED, new ClaimLost("to give its hosts back before Jenkins stops"));
        return ended;
    }

    void suspend() {
        ClaimHandle open = handle;
        if (open != null) {
            Chores.attempt(build.listener(), "suspend the claim", () -> {
                try {
                    open.suspend();
                } catch (IOException | RequestAbortedException e) {
                    LOGGER.log(Level.FINE, "an agent that has gone suspends its claims itself", e);
                }
            });
        }
    }

    private void enter(ClaimOrder order, ClaimRequest.Builder asked) throws IOException, InterruptedException {
        ClaimRequest request = asked.build();
        ClaimOrder.Place place = order.place();
        use.pool = order.pool();
        use.pattern = order.pattern();
        if (place != null) {
            use.cluster = place.choice();
            use.namespace = place.namespace();
            use.leaseLeft = true;
        }
        controller.ledger().save();
        FilePath workspace = Objects.requireNonNull(build.workspace());
        Channel channel = place != null && workspace.getChannel() instanceof Channel remote ? remote : null;
        ClaimHandle.Names names = new HolderNames(build.run().getParent());
        ClaimHandle opened = place == null
                ? controller.open(request, Events.toLines(build.listener().getLogger()::println), names)
                : build.onAgent(new OpenClaim.InCluster(
                        place, request, channel == null ? names : channel.export(ClaimHandle.Names.class, names)));
        handle = opened;
        if (ending.get()) {
            opened.close();
            throw new InterruptedException();
        }
        news.follow(opened, channel);
        try {
            use.place = opened.place();
        } catch (IOException | RequestAbortedException e) {
            LOGGER.log(Level.FINE, "the agent has gone, which the wait will notice", e);
        }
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
            findCandidates(order);
            throw new IOException(e.getCause());
        }
    }
}
