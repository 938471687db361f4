package io.jenkins.plugins.berth.engine.release.internal.apply.remove;

import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What is to become of objects that a release no longer has.
 *
 * @param doomed in the order of deletion
 * @param restored what each was before the release took it
 * @param kept with the reason
 */
public record Removal(
        List<ObjectId> doomed,
        Map<ObjectId, Map<String, Object>> restored,
        Map<ObjectId, String> kept,
        LiveObjects live) {
    /** Whether the release lives on afterwards. */
    public enum Purpose {
        PRUNE,
        UNINSTALL
    }

    public List<ObjectId> staying() {
        return Stream.concat(kept.keySet().stream(), restored.keySet().stream()).toList();
    }
}
