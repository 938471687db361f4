package io.jenkins.plugins.berth.jenkins.execution;

import java.io.IOException;
import java.io.Serializable;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;

/**
 * An asynchronous step that survives a controller restart and an agent reconnect. It is saved with the running build,
 * and inside a {@link StepBuilder} with a freestyle job, so its fields hold only plain arguments and never a secret.
 */
public abstract class AgentStep extends Step implements Serializable {
    private static final long serialVersionUID = 1L;

    /**
     * Does the step, on a thread that may block and that an abort interrupts. After a restart or a reconnect it is
     * called again from the top, so it must be safe to repeat. A {@code BerthException} fails the step with its message.
     */
    protected abstract StepResult perform(Build build) throws IOException, InterruptedException;

    @Override
    public StepExecution start(StepContext context) {
        return new AgentExecution(this, context);
    }
}
