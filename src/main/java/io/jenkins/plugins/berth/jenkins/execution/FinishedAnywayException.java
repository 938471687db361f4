package io.jenkins.plugins.berth.jenkins.execution;

import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Suppressed in an interruption that came too late to stop the work on the agent. */
@Restricted(NoExternalUse.class)
public final class FinishedAnywayException extends Exception {
    private static final long serialVersionUID = 1L;

    /** A build keeps its failure, and must not keep this with it. */
    private final transient @Nullable Object result;

    FinishedAnywayException(@Nullable Object result) {
        super("the work had finished", null, false, false);
        this.result = result;
    }

    public @Nullable Object result() {
        return result;
    }
}
