package io.jenkins.plugins.berth.engine.release.internal.object;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An object flattened to its leaves, each under its path, so that two objects compare field by field. */
public final class FlatFields {
    private static final Pattern PLAIN_KEY = Pattern.compile("[\\w-]+");
    private static final Pattern NOT_OBVIOUSLY_TEXT =
            Pattern.compile("|true|false|null|[-+.\\deE]+|[\\[{\"\\s].*|.*\\s");

    private static final Set<String> OMITTED = Set.of("false", "0", "\"\"", "{}", "[]");

    private final Map<String, String> leaves = new LinkedHashMap<>();
    private final Map<String, List<String>> orders = new LinkedHashMap<>();
    private final Set<String> branches = new HashSet<>();

    public FlatFields(Map<String, Object> object) {
        object.forEach((key, value) -> add(step("", key), value));
    }

    /** Every leaf, and the order of each list whose items go by name. */
    public Map<String, String> all() {
        Map<String, String> all = new TreeMap<>(leaves);
        orders.forEach((path, names) -> all.put(orderPath(path), Json.write(names)));
        return all;
    }

    public List<FieldChange> changesTo(FlatFields after) {
        Set<String> paths = new LinkedHashSet<>(after.leaves.keySet());
        paths.addAll(leaves.keySet());
        List<FieldChange> changes = new ArrayList<>();
        for (String path : paths) {
            String old = leafBeside(after, path);
            String now = after.leafBeside(this, path);
            if (!Objects.equals(old, now)) {
                changes.add(new FieldChange(path, old, now));
            }
        }
        orders.forEach((path, old) -> {
            List<String> now = after.orders.getOrDefault(path, List.of());
            if (!common(old, now).equals(common(now, old))) {
                changes.add(new FieldChange(orderPath(path), Json.write(old), Json.write(now)));
            }
        });
        return changes;
    }

    /** The leaves that the live object lacks or has otherwise. The server leaves out false, zero and empty ones. */
    public List<FieldChange> unmetBy(FlatFields live) {
        return changesTo(live).stream()
                .filter(change ->
                        change.before() != null && (change.after() != null || !OMITTED.contains(change.before())))
                .toList();
    }

    /** An empty map or list says nothing once the other side lists what is in it. */
    private @Nullable String leafBeside(FlatFields other, String path) {
        String leaf = leaves.get(path);
        return other.branches.contains(path) && ("{}".equals(leaf) || "[]".equals(leaf)) ? null : leaf;
    }

    private void add(String path, @Nullable Object value) {
        if (value instanceof Map<?, ?> map && !map.isEmpty()) {
            branches.add(path);
            map.forEach((key, child) -> add(step(path, key.toString()), child));
        } else if (value instanceof List<?> list && list.stream().anyMatch(Map.class::isInstance)) {
            branches.add(path);
            addItems(path, list);
        } else if (value instanceof String text
                && (text.contains("\n") || !NOT_OBVIOUSLY_TEXT.matcher(text).matches())) {
            leaves.put(path, text);
        } else if (value != null) {
            leaves.put(path, Json.write(value, Json.Option.RAW));
        }
    }

    /** Items go by name where they all have their own, so that inserting one does not shift the rest. */
    private void addItems(String path, List<?> items) {
        List<String> names =
                items.stream().map(item -> Tree.of(item, "name").string()).toList();
        boolean named = !names.contains("") && new HashSet<>(names).size() == names.size();
        if (named) {
            orders.put(path, names);
        }
        for (int index = 0; index < items.size(); index++) {
            if (named) {
                Map<String, Object> item = new Tree(items.get(index)).map();
                add(path + "[name=" + names.get(index) + "]", MapEdits.without(item, "name"));
            } else {
                add(path + "[" + index + "]", items.get(index));
            }
        }
    }

    private static String step(String path, String key) {
        if (!PLAIN_KEY.matcher(key).matches()) {
            return path + "[" + Json.write(key, Json.Option.RAW) + "]";
        }
        return path.isEmpty() ? key : path + "." + key;
    }

    private static String orderPath(String path) {
        return path + "[*].name";
    }

    private static List<String> common(List<String> names, List<String> others) {
        return names.stream().filter(new HashSet<>(others)::contains).toList();
    }
}
