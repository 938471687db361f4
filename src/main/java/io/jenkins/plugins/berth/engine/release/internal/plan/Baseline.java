package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a revision starts from.
 *
 * @param objects of the revision that it is compared with
 * @param hooks of that revision
 * @param applied every manifest that may be live, newest first
 * @param own the identities of the objects that are the release's to delete
 */
public record Baseline(
        List<ReleaseObject> objects, List<ReleaseObject> hooks, List<ReleaseObject> applied, Set<String> own) {
    public List<ReleaseObject> objectsAndHooks() {
        return Stream.concat(objects.stream(), hooks.stream()).toList();
    }

    public Optional<Map<String, Object>> manifestOf(ObjectId id) {
        return applied.stream()
                .filter(object -> object.id().identity().equals(id.identity()))
                .map(ReleaseObject::body)
                .findFirst();
    }
}
