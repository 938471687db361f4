package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.object.ApplyMethod;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What decides how one revision's objects are written.
 *
 * @param earlier by identity, each manifest that may have been applied to an object, newest first
 * @param adopting the identities of the objects that were somebody else's
 * @param autoscaled whether an autoscaler is to set an object's replicas
 */
public record ApplyTerms(
        ApplyMethod method,
        Conflicts conflicts,
        Map<String, List<Map<String, Object>>> earlier,
        Set<String> adopting,
        Predicate<ObjectId> autoscaled) {

    /** What becomes of a field that somebody else has set to another value. */
    public enum Conflicts {
        REFUSE,
        OVERWRITE
    }

    /** CRDs belong to no release, so whoever is told to update them takes them. */
    public static ApplyTerms forDefinitions() {
        return plain(ApplyMethod.SERVER, Conflicts.OVERWRITE);
    }

    public static ApplyTerms forHooks(ApplyMethod ofRevision, Conflicts conflicts) {
        return plain(ofRevision == ApplyMethod.SERVER ? ApplyMethod.SERVER : ApplyMethod.CLIENT, conflicts);
    }

    private static ApplyTerms plain(ApplyMethod method, Conflicts conflicts) {
        return new ApplyTerms(method, conflicts, Map.of(), Set.of(), id -> false);
    }

    List<Map<String, Object>> earlierOf(ObjectId id) {
        return earlier.getOrDefault(id.identity(), List.of());
    }
}
