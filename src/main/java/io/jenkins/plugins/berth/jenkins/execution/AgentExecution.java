package io.jenkins.plugins.berth.jenkins.execution;

import hudson.EnvVars;
import hudson.FilePath;
import hudson.Launcher;
import hudson.model.Computer;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.jenkins.argument.Arguments;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Performs an {@link AgentStep} in a Pipeline, as often as it takes to learn how it ended. */
@Restricted(NoExternalUse.class)
public class AgentExecution extends StepExecution {
    private record Stretch(Build build, Pause.Work work) {}

    private static final long serialVersionUID = 1L;

    private final AgentStep step;
    private final String operationId = UUID.randomUUID().toString();
    private @Nullable WorkspaceAddress workspace;
    private volatile @Nullable Throwable stopCause;
    private volatile int attempts;
    private volatile @Nullable BodyEnd bodyEnd;

    private transient @Nullable Thread worker;
    private transient @Nullable Pause pause;
    private transient boolean performed;

    protected AgentExecution(AgentStep step, StepContext context) {
        super(context);
        this.step = step;
    }

    /** Ends the step with its result. A block step starts its body instead, and then must not resume this class. */
    protected void proceed(Build build, StepResult result) throws IOException, InterruptedException {
        getContext().onSuccess(result.value());
    }

    /** What a block step does after its body, on a thread that may block. After a restart it may be called again. */
    protected void cleanUp(TaskListener listener) {}

    /** For a block step's body: calls {@link #cleanUp} off the Pipeline's thread, and ends the step as the body did. */
    protected final BodyExecutionCallback afterBody() {
        return new AfterBody(this);
    }

    /**
     * Called after {@link #cleanUp}, with the body's failure if it had one. True has the step performed again from the
     * top, for another body. An exception fails the step.
     */
    protected boolean repeatsAfter(@Nullable Throwable failure, TaskListener listener) throws InterruptedException {
        return false;
    }

    /** Whether the body has ended, so that only the cleaning up is left. */
    protected final boolean isAfterBody() {
        return bodyEnd != null;
    }

    /** Ends the step, whose work has failed or was stopped. */
    protected void fail(Throwable cause) {
        getContext().onFailure(cause);
    }

    /** Null outside {@code node}, and while the agent is not connected. */
    final @Nullable FilePath connectedWorkspace() {
        return workspace == null ? null : workspace.find();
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
        BodyEnd end = bodyEnd;
        if (end != null) {
            finish(end);
            return;
        }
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
                } else if (pause != null) {
                    pause.until().cancel(false);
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

    final void finish(BodyEnd end) {
        bodyEnd = end;
        StepThreads threads = StepThreads.get();
        threads.execute(() -> {
            try {
                TaskListener listener = Objects.requireNonNull(getContext().get(TaskListener.class));
                cleanUp(listener);
                if (repeatsAfter(end.failure(), listener)) {
                    startOver();
                } else {
                    end.report(getContext());
                }
            } catch (IOException | InterruptedException | RuntimeException e) {
                if (!threads.isShutDown()) {
                    getContext().onFailure(e);
                }
            }
        });
    }

    private void startOver() {
        synchronized (this) {
            performed = false;
            attempts = 0;
            bodyEnd = null;
        }
        getContext().saveState().addListener(this::launch, Runnable::run);
    }

    private void launch() {
        StepThreads threads = StepThreads.get();
        threads.execute(() -> work(threads, null));
    }

    /** @param paused the attempt to go on with, or null to make a new one */
    private void work(StepThreads threads, @Nullable Stretch paused) {
        try {
            begin();
            performUntilAnswered(paused);
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            end();
            Throwable cause = stopCause;
            if (cause != null) {
                fail(cause);
            } else if (!threads.isShutDown()) {
                fail(e);
            }
        }
    }

    private void performUntilAnswered(@Nullable Stretch paused) throws IOException, InterruptedException {
        TaskListener listener = Objects.requireNonNull(getContext().get(TaskListener.class));
        for (Stretch next = paused; ; next = null) {
            Build build = next == null ? nextAttempt(listener) : next.build();
            try {
                StepResult result =
                        next == null ? step.attempt(build) : next.work().perform();
                if (result.value() instanceof Pause waiting) {
                    await(waiting, build);
                    return;
                }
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

    @SuppressWarnings("FutureReturnValueIgnored") // The work that follows looks at how the wait ended.
    private synchronized void await(Pause waiting, Build build) throws InterruptedException {
        if (stopCause != null) {
            throw new InterruptedException();
        }
        worker = null;
        pause = waiting;
        StepThreads threads = StepThreads.get();
        Stretch rest = new Stretch(build, waiting.then());
        waiting.until().whenComplete((value, failure) -> threads.execute(() -> work(threads, rest)));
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
                () -> Objects.requireNonNull(getContext().get(Launcher.class)),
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
        pause = null;
    }

    private synchronized void end() {
        worker = null;
        performed = true;
        Thread.interrupted();
    }
}
