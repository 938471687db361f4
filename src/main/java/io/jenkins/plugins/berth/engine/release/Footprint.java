package io.jenkins.plugins.berth.engine.release;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every object that a release may have in the cluster now. */
final class Footprint {
    private Footprint() {}

    /** Those of the deployed revision and of all unfinished ones since, by identity. */
    static Map<String, ObjectId> of(Operation operation) {
        Map<String, ObjectId> ids = new LinkedHashMap<>();
        List<RevisionHead> heads = operation.history.heads();
        for (int index = heads.size() - 1; index >= 0; index--) {
            StoredRevision revision = operation.history.get(heads.get(index).number());
            if (revision.status() == RevisionStatus.UNINSTALLED) {
                break;
            }
            operation
                    .objectsOf(revision)
                    .forEach(object -> ids.putIfAbsent(object.id().identity(), object.id()));
            if (revision.status() == RevisionStatus.DEPLOYED) {
                break;
            }
            revision.stamp().leftovers().forEach(id -> ids.putIfAbsent(id.identity(), id));
            // What Berth stored names all that was unsettled before it, and a success had settled all before it.
            if (revision.stamp().listsLeftovers() || revision.summary().succeeded()) {
                break;
            }
        }
        return ids;
    }
}
