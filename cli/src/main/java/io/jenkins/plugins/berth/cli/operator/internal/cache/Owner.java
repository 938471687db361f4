package io.jenkins.plugins.berth.cli.operator.internal.cache;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A watched resource as the owner of what its runs create, and the marks that say so on those objects. */
public record Owner(ResourceKey key, String uid) {
    private static final String NAME = "operator-sdk/primary-resource";
    private static final String TYPE = "operator-sdk/primary-resource-type";

    /** The resources of the given kind that an object's references and annotations name. They need not exist. */
    static List<ResourceKey> namedBy(ObjectMeta metadata, ServedKind kind) {
        String type = kind.kind().qualifiedName();
        String namespace = kind.namespaced() ? Objects.requireNonNullElse(metadata.getNamespace(), "") : "";
        List<ResourceKey> owners = new ArrayList<>();
        for (OwnerReference reference : metadata.getOwnerReferences()) {
            if (Kind.of(reference.getApiVersion(), reference.getKind())
                    .qualifiedName()
                    .equals(type)) {
                owners.add(new ResourceKey(kind.kind(), namespace, reference.getName()));
            }
        }
        if (type.equals(metadata.getAnnotations().get(TYPE))) {
            String name = metadata.getAnnotations().getOrDefault(NAME, "");
            int slash = name.indexOf('/');
            owners.add(new ResourceKey(kind.kind(), name.substring(0, Math.max(slash, 0)), name.substring(slash + 1)));
        }
        return owners;
    }

    public boolean owns(Map<String, Object> object) {
        Tree metadata = Tree.of(object, "metadata");
        return isReferenced(metadata)
                || metadata.at("annotations")
                        .map()
                        .entrySet()
                        .containsAll(annotations().entrySet());
    }

    /** A copy of an object bound for the given namespace (empty if it is cluster-scoped), marked as owned. */
    public Map<String, Object> mark(Map<String, Object> object, String namespace) {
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
