package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import java.util.stream.Stream;

/** What a badge says of an entry, an object, a change or a hook. */
public enum Status {
    /** The revision that runs now, as far as Jenkins knows. */
    DEPLOYED("Deployed", "good"),
    SUPERSEDED("Superseded", "plain"),
    UNINSTALLED("Uninstalled", "plain"),
    SUCCEEDED("Succeeded", "good"),
    FAILED("Failed", "bad"),
    ROLLED_BACK("Failed, undone", "warning"),
    REFUSED("Refused", "warning"),
    IN_PROGRESS("In progress", "busy"),
    PLANNED("Planned", "busy"),
    READY("Ready", "good"),
    NOT_READY("Not ready", "warning"),
    MISSING("Missing", "bad"),
    ADDED("Added", "good"),
    CHANGED("Changed", "busy"),
    REMOVED("Removed", "bad"),
    UNKNOWN("Unknown", "plain"),
    /** Of a plan: the release has had another revision since, so it can no longer be applied. */
    OVERTAKEN("Overtaken", "warning"),
    /** A revision failed and was not undone, so the cluster may have some of it. */
    HALF_APPLIED("Half applied", "bad"),
    NO_DRIFT("No drift", "good"),
    DRIFTED("Drifted", "warning");

    private final String label;
    private final String tone;

    Status(String label, String tone) {
        this.label = label;
        this.tone = tone;
    }

    /** How the operation ended, whatever has happened since. */
    static Status of(Entry entry) {
        return switch (entry.outcome()) {
            case SUCCEEDED -> entry.uninstalled() ? UNINSTALLED : SUCCEEDED;
            case FAILED -> FAILED;
            case ROLLED_BACK -> ROLLED_BACK;
            case REFUSED -> REFUSED;
            case PENDING -> IN_PROGRESS;
            case PLANNED -> PLANNED;
        };
    }

    public static Status of(ObjectStatus.State state) {
        return switch (state) {
            case READY -> READY;
            case IN_PROGRESS -> NOT_READY;
            case FAILED -> FAILED;
            case MISSING -> MISSING;
            case UNKNOWN -> UNKNOWN;
        };
    }

    /** A name that a later version wrote is {@link #UNKNOWN}. */
    public static Status named(String name) {
        return Stream.of(values())
                .filter(status -> status.name().equals(name))
                .findFirst()
                .orElse(UNKNOWN);
    }

    public String label() {
        return label;
    }

    /** One of {@code good}, {@code bad}, {@code warning}, {@code busy} and {@code plain}. */
    public String tone() {
        return tone;
    }
}
