package io.jenkins.plugins.berth.engine.release;

import java.util.Locale;

/** The state of a revision. {@link #toString()} gives Helm's spelling. */
public enum RevisionStatus {
    UNKNOWN,
    DEPLOYED,
    UNINSTALLED,
    SUPERSEDED,
    FAILED,
    UNINSTALLING,
    PENDING_INSTALL,
    PENDING_UPGRADE,
    PENDING_ROLLBACK;

    /** Reads Helm's spelling; anything else is {@link #UNKNOWN}. */
    public static RevisionStatus of(String text) {
        for (RevisionStatus status : values()) {
            if (status.toString().equals(text)) {
                return status;
            }
        }
        return UNKNOWN;
    }

    public boolean isPending() {
        return this == PENDING_INSTALL || this == PENDING_UPGRADE || this == PENDING_ROLLBACK;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
