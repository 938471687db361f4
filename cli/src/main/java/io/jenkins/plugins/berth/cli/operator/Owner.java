package io.jenkins.plugins.berth.cli.operator;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A watched resource as the owner of what its runs create, and the marks that say so on those objects. */
record Owner(ResourceKey key, String uid) {
    private static final String NAME = "operator-sdk/primary-resource";
    private static final String TYPE = "operator-sdk/primary-resource-type";

    /** The resource of the given kind that owns an object, if there is one. */
    static Optional<ResourceKey> of(Map<String, Object> object, ServedKind kind) {
        Tree metadata = Tree.of(object, "metadata");
        String type = kind.kind().qualifiedName();
        for (Tree reference : metadata.at("ownerReferences").items()) {
            Kind referred = Kind.of(
                    reference.at("apiVersion").string(), reference.at("kind").string());
            if (referred.qualifiedName().equals(type)) {
                String namespace = kind.namespaced() ? metadata.at("namespace").string() : "";
                return Optional.of(new ResourceKey(
                        kind.kind(), namespace, reference.at("name").string()));
            }
        }
        if (!metadata.at("annotations", TYPE).string().equals(type)) {
            return Optional.empty();
        }
        String name = metadata.at("annotations", NAME).string();
        int slash = name.indexOf('/');
        return Optional.of(
                new ResourceKey(kind.kind(), name.substring(0, Math.max(slash, 0)), name.substring(slash + 1)));
    }

    boolean owns(Map<String, Object> object) {
        Tree metadata = Tree.of(object, "metadata");
        return isReferenced(metadata)
                || metadata.at("annotations")
                        .map()
                        .entrySet()
                        .containsAll(annotations().entrySet());
    }

    /** A copy of an object bound for the given namespace (empty if it is cluster-scoped), marked as owned. */
    Map<String, Object> mark(Map<String, Object> object, String namespace) {
        Tree metadata = Tree.of(object, "metadata");
        Map<String, Object> marked = new LinkedHashMap<>(metadata.map());
        // The garbage collector takes a reference across namespaces for one whose owner is gone.
        if (!key.namespace().isEmpty() && !key.namespace().equals(namespace)) {
            Map<String, Object> annotations =
                    new LinkedHashMap<>(metadata.at("annotations").map());
            annotations.putAll(annotations());
            marked.put("annotations", annotations);
        } else if (!isReferenced(metadata)) {
            List<Object> references =
                    new ArrayList<>(metadata.at("ownerReferences").list());
            references.add(Map.of(
                    "apiVersion", key.kind().apiVersion(), "kind", key.kind().name(), "name", key.name(), "uid", uid));
            marked.put("ownerReferences", references);
        }
        Map<String, Object> copy = new LinkedHashMap<>(object);
        copy.put("metadata", marked);
        return copy;
    }

    private boolean isReferenced(Tree metadata) {
        return metadata.at("ownerReferences").items().stream()
                .anyMatch(reference -> reference.at("uid").string().equals(uid));
    }

    private Map<String, Object> annotations() {
        return Map.of(NAME, key.namespace() + "/" + key.name(), TYPE, key.kind().qualifiedName());
    }
}
