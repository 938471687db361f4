package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;

/** A change to part of an object. */
public final class Patch {
    private final String contentType;
    private final Object body;
    private final boolean repeatable;

    private Patch(String contentType, Object body, boolean repeatable) {
        this.contentType = contentType;
        this.body = body;
        this.repeatable = repeatable;
    }

    /** RFC 7386: maps merge, lists are replaced, and null removes a key. */
    public static Patch merge(Map<String, ?> changes) {
        return new Patch("application/merge-patch+json", changes, true);
    }

    /** RFC 6902. If its answer is lost, it is sent again only if it does nothing but test and replace. */
    public static Patch json(List<? extends Map<String, ?>> operations) {
        boolean repeatable = operations.stream().allMatch(operation -> List.of("test", "replace")
                .contains(Tree.of(operation, "op").string()));
        return new Patch("application/json-patch+json", operations, repeatable);
    }

    String contentType() {
        return contentType;
    }

    Object body() {
        return body;
    }

    boolean isRepeatable() {
        return repeatable;
    }
}
