package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields of a live object that one manager owns. */
public final class OwnedFields {
    // What tools and controllers note on an object as they work says nothing of how it runs.
    private static final Set<String> BOOKKEEPING = Set.of(
            "finalizers",
            "ownerReferences",
            "caBundle",
            "kubectl.kubernetes.io/restartedAt",
            "kubernetes.io/change-cause");

    private OwnedFields() {}

    /** The object without what the manager has added to the manifest. */
    public static Map<String, Object> withoutAdditions(Tree live, FieldSet owned, Tree manifest) {
        Map<String, Object> rest = new LinkedHashMap<>(live.map());
        for (String key : live.map().keySet()) {
            FieldSet inner = owned.field(key);
            if (!inner.exists() || BOOKKEEPING.contains(key)) {
                continue;
            }
            Tree value = live.at(key);
            Object kept = value.value();
            if (inner.isWhole() && !(kept instanceof Map && value.map().isEmpty())) {
                kept = manifest.at(key).exists() ? kept : null;
            } else if (kept instanceof Map) {
                kept = withoutAdditions(value, inner, manifest.at(key));
            } else if (kept instanceof List) {
                kept = itemsWithoutAdditions(key, value, inner, manifest.at(key));
            }
            boolean emptied = !manifest.at(key).exists()
                    && (Map.of().equals(kept) || List.of().equals(kept));
            if (kept == null || emptied) {
                rest.remove(key);
            } else {
                rest.put(key, kept);
            }
        }
        return rest;
    }

    /** The paths of the fields that it owns, as a diff names them. */
    public static Set<String> paths(Map<String, Object> live, FieldSet owned) {
        Map<String, String> all = new FlatFields(live).all();
        Map<String, String> marked =
                new FlatFields(Tree.of(marked(Tree.of(live), owned)).map()).all();
        return all.keySet().stream()
                .filter(path -> !Objects.equals(all.get(path), marked.get(path)))
                .collect(Collectors.toSet());
    }

    private static List<Object> itemsWithoutAdditions(String field, Tree live, FieldSet owned, Tree manifest) {
        List<Object> kept = new ArrayList<>();
        List<Tree> items = live.items();
        for (int index = 0; index < items.size(); index++) {
            Tree item = items.get(index);
            FieldSet inner = owned.item(item);
            Tree wanted = ListItems.counterpart(field, item, index, manifest);
            if (!inner.exists()) {
                kept.add(item.value());
            } else if (wanted.exists() || !inner.isMadeHere()) {
                kept.add(withoutAdditions(item, inner, wanted));
            }
        }
        return kept;
    }

    /** Each owned value is replaced by one that no field has. Names stay, since paths are made of them. */
    private static @Nullable Object marked(Tree live, FieldSet owned) {
        if (!owned.exists()) {
            return live.value();
        }
        if (owned.isWhole()) {
            return "\0";
        }
        if (live.value() instanceof List) {
            return live.items().stream()
                    .map(item -> item.value() instanceof Map && item.at("name").exists()
                            ? MapEdits.with(
                                    Tree.of(marked(item, owned.item(item))).map(),
                                    item.at("name").value(),
                                    "name")
                            : marked(item, owned.item(item)))
                    .toList();
        }
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        live.map().keySet().forEach(key -> copy.put(key, marked(live.at(key), owned.field(key))));
        return copy;
    }
}
