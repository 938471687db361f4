package io.jenkins.plugins.berth.jenkins.execution;

import io.jenkins.plugins.berth.jenkins.argument.DeclaredStepDescriptor;
import io.jenkins.plugins.berth.jenkins.argument.KeepsText;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * An asynchronous step that survives a controller restart and an agent reconnect. It is saved with the running build,
 * and inside a {@link StepBuilder} with a freestyle job, so its fields hold only plain arguments and never a secret.
 * Its descriptor is a {@link DeclaredStepDescriptor}.
 */
public abstract class AgentStep extends Step implements Serializable, KeepsText {
    private static final long serialVersionUID = 1L;

    private @Nullable TreeMap<String, String> typed;

    /**
     * Does the step, on a thread that may block and that an abort interrupts. After a restart or a reconnect it is
     * called again from the top, so it must be safe to repeat. A {@code BerthException} fails the step with its message.
     */
    protected abstract StepResult perform(Build build) throws IOException, InterruptedException;

    /** The step whose arguments this one reads. */
    protected AgentStep declared() {
        return this;
    }

    /** Checks every argument before anything is done. */
    final StepResult attempt(Build build) throws IOException, InterruptedException {
        if (!build.isResumed()) {
            build.arguments().check();
            build.arguments().warnings().forEach(build::warn);
        }
        return perform(build);
    }

    @Override
    @Restricted(NoExternalUse.class)
    public final Map<String, String> typedText() {
        return typed == null ? Map.of() : Map.copyOf(typed);
    }

    @Override
    @Restricted(NoExternalUse.class)
    public final void keepText(Map<String, String> byArgument) {
        typed = byArgument.isEmpty() ? null : new TreeMap<>(byArgument);
    }

    @Override
    public StepExecution start(StepContext context) {
        return new AgentExecution(this, context);
    }
}
