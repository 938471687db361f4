package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;
import java.util.List;

/** A revision and the present state of its objects, with secrets masked. */
public record ReleaseStatus(Revision revision, List<ObjectStatus> objects, String notes) implements Serializable {
    public ReleaseStatus {
        objects = List.copyOf(objects);
    }
}
