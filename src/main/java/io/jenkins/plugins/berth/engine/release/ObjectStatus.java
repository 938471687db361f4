package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;

/**
 * An object of a release and how it is doing.
 *
 * @param detail why it is not ready, or empty
 */
public record ObjectStatus(ObjectId object, State state, String detail) implements Serializable {
    /** Readiness when the object was last seen. */
    public enum State {
        READY,
        IN_PROGRESS,
        FAILED,
        MISSING,
        /** It could not be read. */
        UNKNOWN
    }
}
