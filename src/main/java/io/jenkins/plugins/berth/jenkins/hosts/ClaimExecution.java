package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.FilePath;
import hudson.model.Computer;
import hudson.model.Result;
import hudson.model.TaskListener;
import hudson.remoting.Channel;
import hudson.util.Secret;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.Batches;
import io.jenkins.plugins.berth.jenkins.execution.AgentExecution;
import io.jenkins.plugins.berth.jenkins.execution.AgentStep;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.Pause;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.BodyExecution;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jspecify.annotations.Nullable;

/** Runs a block while its hosts are held, once or for each batch. After a restart it takes its claim up again. */
final class ClaimExecution extends AgentExecution {
    private static final long serialVersionUID = 1L;

    private final Block block;

    private ClaimExecution(Block block, StepContext context) {
        super(block, context);
        this.block = block;
    }

    @Override
    public boolean start() throws IOException, InterruptedException {
        if (block.encryptedText != null) {
            ArgumentsWithoutText.putOn(getContext().get(FlowNode.class));
        }
        return super.start();
    }

    static ClaimExecution of(ClaimAnsibleHostStep step, StepContext context) {
        Block block = new Block(step);
        ClaimExecution execution = new ClaimExecution(block, context);
        block.execution = execution;
        return execution;
    }

    @Override
    protected void proceed(Build build, StepResult result) {
        synchronized (block) {
            if (block.ended || result.value().equals(Block.SUPERSEDED)) {
                return;
            }
            if (block.body == null) {
                block.started = block.batch;
                block.body = getContext()
                        .newBodyInvoker()
                        .withContext(expander(result.variables()))
                        .withCallback(afterBody())
                        .start();
            }
        }
        block.watch();
    }

    @Override
    protected void cleanUp(TaskListener listener) {
        block.endClaim(listener);
    }

    /** It may be called again after a restart, so the next batch is not counted up but worked out. */
    @Override
    protected boolean repeatsAfter(@Nullable Throwable failure, TaskListener listener) throws InterruptedException {
        ClaimLost loss = block.loss;
        Batches batches = block.batches();
        synchronized (block) {
            if (failure == null
                    && loss == null
                    && !block.ended
                    && batches != null
                    && block.started + 1 < batches.count()) {
                block.batch = block.started + 1;
                block.askedAt = System.currentTimeMillis();
                block.body = null;
                return true;
            }
            block.ended = true;
        }
        if (batches != null) {
            boolean done = failure == null && loss == null && block.started + 1 == batches.count();
            listener.getLogger().println(done ? batches.finished() : batches.stoppedAt(block.batch));
        }
        if (failure == null && loss != null) {
            throw new FlowInterruptedException(Result.ABORTED, true, loss);
        }
        return false;
    }

    /** A body that is running must end first, and then ends the step. */
    @Override
    protected void fail(Throwable cause) {
        BodyExecution body = block.body;
        if (body == null) {
            block.end();
            Optional.ofNullable(block.batches())
                    .ifPresent(batches -> listener().getLogger().println(batches.stoppedAt(block.batch)));
            super.fail(cause);
        } else {
            body.cancel(cause);
        }
    }

    @Override
    public void stop(Throwable cause) throws Exception {
        BodyExecution body;
        synchronized (block) {
            body = block.body;
            block.ended |= body == null || isAfterBody();
        }
        if (body == null || isAfterBody()) {
            super.stop(cause);
            Computer.threadPoolForRemoting.execute(block::end);
        } else {
            body.cancel(cause);
        }
    }

    @Override
    public String getStatus() {
        return block.body == null ? "waiting for a host" : "holding a host";
    }

    private TaskListener listener() {
        try {
            return Objects.requireNonNull(getContext().get(TaskListener.class));
        } catch (IOException | InterruptedException buildIsOver) {
            return TaskListener.NULL;
        }
    }

    private EnvironmentExpander expander(Map<String, String> variables) {
        try {
            return EnvironmentExpander.merge(
                    getContext().get(EnvironmentExpander.class), EnvironmentExpander.constant(variables));
        } catch (IOException | InterruptedException e) {
            block.end();
            throw new BerthException("cannot start the block: " + e, e);
        }
    }

    /** What each attempt does: wait for hosts, or once the body runs, take them up again. */
    private static final class Block extends AgentStep implements BuildClaim.User {
        private static final long serialVersionUID = 1L;

        /** The result of an attempt that waited for the agent while the step moved on without it. */
        private static final String SUPERSEDED = "superseded";

        private final ClaimAnsibleHostStep step;
        private final @Nullable String encryptedText;
        private volatile long askedAt = System.currentTimeMillis();
        private @Nullable ClaimExecution execution;
        private volatile @Nullable BodyExecution body;
        private volatile @Nullable String holderId;
        private volatile boolean ended;
        private volatile @Nullable ClaimLost loss;

        /** With {@code all}: the hosts as they were at the start, the batch that is due, and the last whose body began. */
        private volatile @Nullable ArrayList<String> hosts;

        private volatile int batchSize;
        private volatile int batch;
        private volatile int started;
        private transient volatile @Nullable BuildClaim claim;
        private transient volatile boolean holding;

        Block(ClaimAnsibleHostStep step) {
            this.step = step;
            // The step is saved with the running build.
            String text = step.getInventoryText();
            encryptedText = text == null ? null : Secret.fromString(text).getEncryptedValue();
            step.setInventoryText(null);
        }

        @Override
        public StepDescriptor getDescriptor() {
            return step.getDescriptor();
        }

        @Override
        protected AgentStep declared() {
            return step;
        }

        @Override
        protected StepResult perform(Build build) throws IOException, InterruptedException {
            BuildClaim current;
            synchronized (this) {
                BuildClaim earlier = claim;
                if ((body != null && (ended || isBetweenBodies())) || (earlier != null && earlier.isLive())) {
                    return StepResult.of(SUPERSEDED);
                }
                current = BuildClaim.begin(build, batch);
                claim = current;
                holderId = current.holder().id();
                holding = false;
            }
            return guarded(build, current, () -> {
                ClaimOrder order = ClaimArguments.order(
                        build,
                        encryptedText == null
                                ? null
                                : Secret.fromString(encryptedText).getPlainText());
                Pause queue = body == null ? acquire(current, order) : current.resume(order);
                Pause.Work take = () -> {
                    StepResult result = queue.then().perform();
                    holding = true;
                    return result;
                };
                return new Pause(queue.until(), () -> guarded(build, current, take)).asResult();
            });
        }

        private Pause acquire(BuildClaim current, ClaimOrder order) throws IOException, InterruptedException {
            Integer size = order.batch();
            if (size == null) {
                return current.acquire(order, Instant.ofEpochMilli(askedAt));
            }
            Batches batches = batches();
            if (batches == null) {
                batches = Batches.of(current.findCandidates(order), size);
                batchSize = size;
                hosts = new ArrayList<>(batches.hosts());
            }
            return current.acquire(order, batches, batch, Instant.ofEpochMilli(askedAt));
        }

        @Nullable
        Batches batches() {
            List<String> all = hosts;
            return all == null ? null : new Batches(all, batchSize);
        }

        private boolean isBetweenBodies() {
            return Objects.requireNonNull(execution).isAfterBody();
        }

        /** Leaves no claim behind if the work fails, unless the step is going to be resumed. */
        private StepResult guarded(Build build, BuildClaim current, Pause.Work work)
                throws IOException, InterruptedException {
            ControllerClaims controller = ControllerClaims.get();
            try {
                return work.perform();
            } catch (IOException | InterruptedException | RuntimeException e) {
                if (controller.isShuttingDown() || (e instanceof IOException && isOffline(build))) {
                    current.suspend();
                    claim = null;
                    throw e;
                }
                if (body == null && !current.equals(claim)) {
                    return StepResult.of(SUPERSEDED);
                }
                if (body == null) {
                    current.end();
                    throw e;
                }
                if (!ended && !isBetweenBodies() && current.equals(claim)) {
                    current.stop(this, Objects.requireNonNullElse(e.getMessage(), e.toString()));
                }
                return StepResult.of("");
            } finally {
                if (ended) {
                    current.end();
                }
            }
        }

        private static boolean isOffline(Build build) {
            FilePath workspace = build.workspace();
            return workspace != null
                    && workspace.getChannel() instanceof Channel channel
                    && channel.isClosingOrClosed();
        }

        void watch() {
            BuildClaim current = claim;
            if (holding && current != null) {
                current.watch(this);
            }
        }

        @Override
        public void lost(ClaimLost cause) {
            loss = cause;
            Optional.ofNullable(body)
                    .ifPresent(running -> running.cancel(new FlowInterruptedException(Result.ABORTED, true, cause)));
        }

        @Override
        public void disconnected() {
            if (!isBetweenBodies()) {
                Objects.requireNonNull(execution).onResume();
            }
        }

        void end() {
            ended = true;
            endClaim(Objects.requireNonNull(execution).listener());
        }

        void endClaim(TaskListener listener) {
            BuildClaim current = claim;
            String id = holderId;
            if (current != null) {
                current.end();
            } else if (id != null) {
                ControllerClaims.get().end(id, listener);
            }
        }
    }

    /** What builds that were paused under version 0.1.0 have saved in place of {@link #afterBody}. */
    static final class AtEnd extends BodyExecutionCallback.TailCall {
        private static final long serialVersionUID = 1L;

        private final Block block;

        AtEnd(Block block) {
            this.block = block;
        }

        private Object readResolve() {
            return block.execution == null ? this : block.execution.afterBody();
        }

        @Override
        protected void finished(StepContext context) {
            block.end();
        }
    }
}
