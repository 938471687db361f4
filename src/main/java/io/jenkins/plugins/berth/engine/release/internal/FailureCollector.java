package io.jenkins.plugins.berth.engine.release.internal;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.cluster.LeaseLostException;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Gathers the errors of steps that should all be tried. */
public final class FailureCollector {
    private static final int MOST_SHOWN = 10;

    private final List<RuntimeException> errors = new ArrayList<>();

    public void add(RuntimeException error) {
        errors.add(error);
    }

    /** Runs the step and keeps its error. Cancellation is not kept: it ends everything. */
    public void attempt(Runnable step) {
        try {
            step.run();
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            errors.add(e);
        }
    }

    public void throwIfAny() {
        for (RuntimeException error : errors) {
            if (error instanceof CancelledException || !(error instanceof BerthException)) {
                throw error;
            }
        }
        // Not knowing what has happened outweighs any refusal: it leaves the revision to be resumed.
        for (RuntimeException error : errors) {
            if (error instanceof UnreachableException || error instanceof LeaseLostException) {
                throw error;
            }
        }
        List<Failure> failures =
                errors.stream().map(error -> ((BerthException) error).failure()).toList();
        List<String> messages =
                failures.stream().map(Failure::problem).distinct().toList();
        if (messages.size() == 1) {
            throw errors.get(0);
        }
        if (!messages.isEmpty()) {
            String more = messages.size() > MOST_SHOWN ? "\n… and " + (messages.size() - MOST_SHOWN) + " more" : "";
            throw new BerthException(Failure.ofAll(
                    failures, messages.stream().limit(MOST_SHOWN).collect(Collectors.joining("\n")) + more));
        }
    }
}
