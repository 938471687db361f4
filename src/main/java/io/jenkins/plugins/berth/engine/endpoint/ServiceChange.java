package io.jenkins.plugins.berth.engine.endpoint;

import java.io.Serializable;
import java.util.Locale;

/** What a run did to one Service or, in a dry run, would do. */
public record ServiceChange(String service, Action action) implements Serializable {
    public enum Action {
        CREATED,
        UPDATED,
        UNCHANGED,
        /** An operator or a Helm release keeps it, so it was only read. */
        READ,
        DELETED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
