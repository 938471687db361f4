package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.Watch;

/** A run's wait for pods and addresses: it says what is missing whenever that changes, and when time is up. */
final class AddressWait {
    private final ReplsetRequest request;
    private final Deadline deadline;
    private final Events events;
    private String announced = "";

    AddressWait(ReplsetRequest request, Deadline deadline, Events events) {
        this.request = request;
        this.deadline = deadline;
        this.events = events;
    }

    /** Returns true at the next change, or false at once in a dry run. */
    boolean forChange(Watch watch, String missing) {
        if (request.dryRun) {
            events.warning("there is no URI yet; a real run would wait for " + missing);
            return false;
        }
        if (deadline.hasPassed()) {
            throw new BerthException("timed out after " + deadline + " waiting for " + missing);
        }
        if (!missing.equals(announced)) {
            events.progress("Waiting for " + missing);
            announced = missing;
        }
        watch.nextBeforeTimeout(deadline);
        return true;
    }
}
