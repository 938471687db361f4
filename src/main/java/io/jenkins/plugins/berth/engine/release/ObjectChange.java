package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/** How one object differs. An added or removed object lists all its fields. */
public record ObjectChange(ObjectId object, Type type, List<FieldChange> fields) implements Serializable {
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
    }
}
