package io.jenkins.plugins.berth.jenkins.execution;

import java.io.Serializable;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jspecify.annotations.Nullable;

/** How a block's body ended. It is saved with the build, for a restart in the middle of the cleaning up. */
final class BodyEnd implements Serializable {

    private static final long serialVersionUID = 1L;

    private final @Nullable Object result;
    private final @Nullable Throwable failure;

    BodyEnd(@Nullable Object result, @Nullable Throwable failure) {
        this.result = result;
        this.failure = failure;
    }

    @Nullable
    Throwable failure() {
        return failure;
    }

    void report(StepContext context) {
        if (failure == null) {
            context.onSuccess(result);
        } else {
            context.onFailure(failure);
        }
    }
}
