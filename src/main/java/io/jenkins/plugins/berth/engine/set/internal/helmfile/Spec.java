package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One map of a Helmfile, such as a release, with its keys checked by a {@link Shape}. Immutable. */
public final class Spec {
    static final Spec EMPTY = new Spec(Map.of());

    /** @param value a string, boolean or number, a spec, or a list or map of nodes or specs */
    record Field(Object value, YamlNode node) {}

    /** What a layer does with a list that the layers below have too. */
    enum Lists {
        APPEND,
        REPLACE
    }

    private final Map<String, Field> fields;

    Spec(Map<String, Field> fields) {
        this.fields = fields;
    }

    boolean has(String key) {
        return fields.containsKey(key);
    }

    /** Empty if it is absent. */
    public String text(String key) {
        return value(key) instanceof String text ? text : "";
    }

    public boolean flag(String key, boolean absent) {
        return value(key) instanceof Boolean flag ? flag : absent;
    }

    public Optional<Integer> number(String key) {
        return value(key) instanceof Integer number ? Optional.of(number) : Optional.empty();
    }

    public List<String> texts(String key) {
        return nodes(key).stream().map(YamlNode::text).toList();
    }

    List<YamlNode> nodes(String key) {
        return list(key, YamlNode.class);
    }

    List<Spec> specs(String key) {
        return list(key, Spec.class);
    }

    Spec spec(String key) {
        return value(key) instanceof Spec spec ? spec : EMPTY;
    }

    <T> Map<String, T> map(String key, Class<T> type) {
        Map<String, T> map = new LinkedHashMap<>();
        Tree.of(value(key)).map().forEach((name, item) -> map.put(name, type.cast(item)));
        return map;
    }

    /** Where a key that is present was written. */
    YamlNode node(String key) {
        return Objects.requireNonNull(fields.get(key), key).node;
    }

    /** Where the first key was written. */
    YamlNode start() {
        return fields.values().iterator().next().node;
    }

    Spec with(String key, Object value, YamlNode place) {
        Map<String, Field> changed = new LinkedHashMap<>(fields);
        changed.put(key, new Field(value, place));
        return new Spec(changed);
    }

    Spec without(String key) {
        Map<String, Field> changed = new LinkedHashMap<>(fields);
        changed.remove(key);
        return new Spec(changed);
    }

    /** These fields, and for the keys that are absent those of the defaults. */
    Spec orElse(Spec defaults) {
        Map<String, Field> all = new LinkedHashMap<>(fields);
        defaults.fields.forEach(all::putIfAbsent);
        return new Spec(all);
    }

    /** Lays another spec over this one. As in Helmfile, false, 0 and an empty string or list replace nothing. */
    Spec under(Spec top, Lists lists, Events events) {
        Map<String, Field> merged = new LinkedHashMap<>(fields);
        top.fields.forEach((key, above) -> merged.merge(key, above, (below, same) -> {
            if (above.value.equals(false) && below.value.equals(true)) {
                events.warning(above.node.place() + ": " + key + " stays true, as set in " + below.node.place()
                        + ": in Helmfile, false does not replace an inherited true");
            }
            return isEmpty(above.value) ? below : new Field(merge(below.value, above.value, lists, events), above.node);
        }));
        return new Spec(merged);
    }

    private static Object merge(Object below, Object above, Lists lists, Events events) {
        if (below instanceof Spec spec) {
            return spec.under((Spec) above, lists, events);
        }
        if (below instanceof Map) {
            Map<String, Object> map = new LinkedHashMap<>(Tree.of(below).map());
            map.putAll(Tree.of(above).map());
            return map;
        }
        return below instanceof List<?> list && lists == Lists.APPEND
                ? Stream.concat(list.stream(), ((List<?>) above).stream()).toList()
                : above;
    }

    private static boolean isEmpty(Object value) {
        return List.of(false, 0, "", List.of()).contains(value);
    }

    private <T> List<T> list(String key, Class<T> type) {
        return Tree.of(value(key)).list().stream().map(type::cast).toList();
    }

    private @Nullable Object value(String key) {
        Field field = fields.get(key);
        return field == null ? null : field.value;
    }
}
