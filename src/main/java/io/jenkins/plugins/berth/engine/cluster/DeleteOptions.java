package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How an object is deleted. Immutable. */
public final class DeleteOptions {
    /** The object goes at once, and the garbage collector removes its dependents. */
    public static final DeleteOptions BACKGROUND = propagating("Background");
    /** The object stays until its dependents are gone. */
    public static final DeleteOptions FOREGROUND = propagating("Foreground");
    /** Its dependents stay. */
    public static final DeleteOptions ORPHAN = propagating("Orphan");

    private final Map<String, Object> body;

    private DeleteOptions(Map<String, Object> body) {
        this.body = body;
    }

    /** Deletes only the object with this UID, not a successor of the same name; otherwise a conflict. */
    public DeleteOptions ifUid(String uid) {
        return given("uid", uid);
    }

    /** Deletes only if the object has not changed since; otherwise a conflict. */
    public DeleteOptions ifResourceVersion(String resourceVersion) {
        return given("resourceVersion", resourceVersion);
    }

    /** Gives a pod no time to shut down. */
    public DeleteOptions immediately() {
        return with("gracePeriodSeconds", 0L);
    }

    public DeleteOptions dryRun() {
        return with("dryRun", List.of("All"));
    }

    Map<String, Object> body() {
        return body;
    }

    private DeleteOptions given(String field, String value) {
        Map<String, Object> preconditions =
                new TreeMap<>(Tree.of(body, "preconditions").map());
        preconditions.put(field, value);
        return with("preconditions", preconditions);
    }

    private DeleteOptions with(String field, Object value) {
        Map<String, Object> extended = new TreeMap<>(body);
        extended.put(field, value);
        return new DeleteOptions(extended);
    }

    private static DeleteOptions propagating(String policy) {
        return new DeleteOptions(Map.of("propagationPolicy", policy));
    }
}
