package io.jenkins.plugins.berth.jenkins.execution;

import hudson.EnvVars;
import hudson.FilePath;
import hudson.model.Computer;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.jenkins.argument.Arguments;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Performs an {@link AgentStep} in a Pipeline, as often as it takes to learn how it ended. */
@Restricted(NoExternalUse.class)
public class AgentExecution extends StepExecution {
    private static final long serialVersionUID = 1L;

    private final AgentStep step;
    private final String operationId = UUID.randomUUID().toString();
    private @Nullable WorkspaceAddress workspace;
    private volatile @Nullable Throwable stopCause;
    private volatile int attempts;
    private transient @Nullable Thread worker;
    private transient boolean performed;

    protected AgentExecution(AgentStep step, StepContext context) {
        super(context);
        this.step = step;
    }

    /** Ends the step with its result. A block step starts its body instead, and then must not resume this class. */
    protected void proceed(Build build, StepResult result) throws IOException, InterruptedException {
        getContext().onSuccess(result.value());
    }

    @Override
    public boolean start() throws IOException, InterruptedException {
        FilePath folder = getContext().get(FilePath.class);
        workspace = folder == null ? null : WorkspaceAddress.of(folder);
        // A controller that dies must find the operation's id again, or it would do the work a second time.
        getContext().saveState().addListener(this::launch, Runnable::run);
        return false;
    }

    @Override
    public void onResume() {
        // The count that was saved may be from before the first attempt began.
        attempts = Math.max(attempts, 1);
        launch();
    }

    @Override
    public void stop(Throwable cause) throws Exception {
        synchronized (this) {
            if (!performed && stopCause == null) {
                stopCause = cause;
                if (worker != null) {
                    worker.interrupt();
                }
                return;
            }
        }
        // Whoever aborts a second time does not want to wait for the tidying up.
        super.stop(cause);
    }

    @Override
    public String getStatus() {
        Computer agent = workspace == null ? null : workspace.computer();
        return (stopCause == null ? "running" : "stopping") + (agent == null ? "" : " on " + agent.getDisplayName());
    }

    private void launch() {
        StepThreads threads = StepThreads.get();
        threads.execute(() -> work(threads));
    }

    private void work(StepThreads threads) {
        try {
            begin();
            performUntilAnswered();
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            end();
            Throwable cause = stopCause;
            if (cause != null) {
                getContext().onFailure(cause);
            } else if (!threads.isShutDown()) {
                getContext().onFailure(e);
            }
        }
    }

    private void performUntilAnswered() throws IOException, InterruptedException {
        TaskListener listener = Objects.requireNonNull(getContext().get(TaskListener.class));
        while (true) {
            Build build = nextAttempt(listener);
            try {
                StepResult result = step.attempt(build);
                end();
                if (stopCause != null) {
                    throw new InterruptedException();
                }
                proceed(build, result);
                return;
            } catch (BerthException e) {
                throw build.explain(e);
            } catch (AgentLostException e) {
                listener.getLogger().println("Lost the connection to the agent");
            }
        }
    }

    private Build nextAttempt(TaskListener listener) throws IOException, InterruptedException {
        FilePath folder = workspace == null ? null : workspace.await(listener);
        int number = attempts + 1;
        attempts = number;
        if (number > 1) {
            listener.getLogger().println("Resuming " + step.getDescriptor().getFunctionName());
        }
        EnvironmentExpander bindings = getContext().get(EnvironmentExpander.class);
        return new Build(
                Objects.requireNonNull(getContext().get(Run.class)),
                listener,
                folder,
                new Build.Variables(
                        Objects.requireNonNull(getContext().get(EnvVars.class)),
                        Arguments.inPipeline(step.declared()),
                        bindings == null ? Set.of() : bindings.getSensitiveVariables()),
                new Build.Attempt(operationId, number));
    }

    private synchronized void begin() throws InterruptedException {
        if (stopCause != null) {
            throw new InterruptedException();
        }
        worker = Thread.currentThread();
    }

    private synchronized void end() {
        worker = null;
        performed = true;
        Thread.interrupted();
    }
}
