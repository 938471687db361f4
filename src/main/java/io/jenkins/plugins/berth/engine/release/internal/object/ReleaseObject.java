package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.release.ObjectId;
import java.util.List;
import java.util.Map;

/**
 * An object as a chart wants it.
 *
 * @param source the template that it came from
 */
public record ReleaseObject(ObjectId id, String source, Map<String, Object> body) {
    ReleaseObject withBody(Map<String, Object> changed) {
        return new ReleaseObject(id, source, changed);
    }

    public static List<ObjectId> ids(List<ReleaseObject> objects) {
        return objects.stream().map(ReleaseObject::id).toList();
    }
}
