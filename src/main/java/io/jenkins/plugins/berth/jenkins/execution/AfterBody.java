package io.jenkins.plugins.berth.jenkins.execution;

import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jspecify.annotations.Nullable;

/** Hears on the Pipeline's thread that a body has ended, and hands the rest to another. */
final class AfterBody extends BodyExecutionCallback {

    private static final long serialVersionUID = 1L;

    private final AgentExecution execution;

    AfterBody(AgentExecution execution) {
        this.execution = execution;
    }

    @Override
    public void onSuccess(StepContext context, @Nullable Object result) {
        execution.finish(new BodyEnd(result, null));
    }

    @Override
    public void onFailure(StepContext context, Throwable failure) {
        execution.finish(new BodyEnd(null, failure));
    }
}
