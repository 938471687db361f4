package io.jenkins.plugins.berth.engine.release;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** How one object differs. An added or removed object lists all its fields. */
public record ObjectChange(ObjectId object, Type type, List<FieldChange> fields, @JsonProperty Role role)
        implements Serializable {
    /** What the object is to the release. */
    public enum Role {
        RESOURCE,
        /** It is made only when its event comes, so removing it deletes nothing. */
        HOOK,
        /** It is being deleted, and data with it. */
        DATA
    }
    /** What happened to the object as a whole. */
    public enum Type {
        ADDED,
        CHANGED,
        REMOVED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public ObjectChange {
        fields = List.copyOf(fields);
        // A change that the first release of Berth stored has none.
        role = Objects.requireNonNullElse(role, Role.RESOURCE);
    }

    public ObjectChange(ObjectId object, Type type, List<FieldChange> fields) {
        this(object, type, fields, Role.RESOURCE);
    }
}
