package io.jenkins.plugins.berth.jenkins.execution;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * A step's answer that it has to wait. A Pipeline holds no thread meanwhile, and an abort cancels the future. After a
 * restart the step is performed from the top.
 *
 * @param then called once the future has completed in any way, as a part of the same attempt
 */
@Restricted(NoExternalUse.class)
public record Pause(CompletableFuture<?> until, Work then) {

    /** A stretch of an attempt. */
    public interface Work {
        StepResult perform() throws IOException, InterruptedException;
    }

    public StepResult asResult() {
        return StepResult.of(this);
    }

    /** For a freestyle build, which has a thread of its own. */
    static StepResult sitOut(StepResult first) throws IOException, InterruptedException {
        StepResult result = first;
        while (result.value() instanceof Pause pause) {
            try {
                pause.until.handle((value, failure) -> true).get();
            } catch (ExecutionException impossible) {
                throw new IllegalStateException(impossible);
            }
            result = pause.then.perform();
        }
        return result;
    }
}
