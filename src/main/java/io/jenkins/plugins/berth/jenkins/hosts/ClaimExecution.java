package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.FilePath;
import hudson.model.Computer;
import hudson.model.Result;
import hudson.model.TaskListener;
import hudson.remoting.Channel;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.jenkins.execution.AgentExecution;
import io.jenkins.plugins.berth.jenkins.execution.AgentStep;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.Pause;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jenkinsci.plugins.workflow.steps.BodyExecution;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jspecify.annotations.Nullable;

/** Runs a block while its hosts are held. It saves only names; after a restart it takes its claim up again. */
final class ClaimExecution extends AgentExecution {
    private static final long serialVersionUID = 1L;

    private final Block block;

    private ClaimExecution(Block block, StepContext context) {
        super(block, context);
        this.block = block;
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
            if (block.ended) {
                return;
            }
            if (block.body == null) {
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
        block.end();
    }

    /** A body that is running must end first, and then ends the step. */
    @Override
    protected void fail(Throwable cause) {
        BodyExecution body = block.body;
        if (body == null) {
            block.end();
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
            block.ended |= body == null;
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

        private final ClaimAnsibleHostStep step;
        private final long askedAt = System.currentTimeMillis();
        private @Nullable ClaimExecution execution;
        private volatile @Nullable BodyExecution body;
        private volatile @Nullable String holderId;
        private volatile boolean ended;
        private transient volatile @Nullable BuildClaim claim;
        private transient volatile boolean holding;

        Block(ClaimAnsibleHostStep step) {
            this.step = step;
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
            BuildClaim current = BuildClaim.begin(build);
            claim = current;
            holderId = current.holder().id();
            holding = false;
            return guarded(build, current, () -> {
                ClaimOrder order = ClaimArguments.order(build);
                Pause queue =
                        body == null ? current.acquire(order, Instant.ofEpochMilli(askedAt)) : current.resume(order);
                Pause.Work take = () -> {
                    StepResult result = queue.then().perform();
                    holding = true;
                    return result;
                };
                return new Pause(queue.until(), () -> guarded(build, current, take)).asResult();
            });
        }

        /** Leaves no claim behind if the work fails, unless the step is going to be resumed. */
        private StepResult guarded(Build build, BuildClaim current, Pause.Work work)
                throws IOException, InterruptedException {
            try {
                return work.perform();
            } catch (IOException | InterruptedException | RuntimeException e) {
                if (ControllerClaims.isShuttingDown() || (e instanceof IOException && isOffline(build))) {
                    current.suspend();
                    throw e;
                }
                if (body == null) {
                    current.end();
                    throw e;
                }
                if (!ended) {
                    lost(current.report(Objects.requireNonNullElse(e.getMessage(), e.toString())));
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
            Objects.requireNonNull(body).cancel(new FlowInterruptedException(Result.ABORTED, true, cause));
        }

        @Override
        public void disconnected() {
            Objects.requireNonNull(execution).onResume();
        }

        void end() {
            ended = true;
            BuildClaim current = claim;
            String id = holderId;
            if (current != null) {
                current.end();
            } else if (id != null) {
                ControllerClaims.get().remove(id);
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
