package io.jenkins.plugins.berth.engine.chart.lint;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A table of values that notes how templates use it: which keys they ask for, and whether they take it whole. */
final class WatchedTable extends LinkedHashMap<String, Object> {
    private static final long serialVersionUID = 1L;

    private final Set<Object> asked = new HashSet<>();
    private boolean takenWhole;

    WatchedTable(Map<String, Object> values) {
        values.forEach((key, value) ->
                put(key, value instanceof Map ? new WatchedTable(Tree.of(value).map()) : value));
    }

    boolean wasAskedFor(String key) {
        return asked.contains(key);
    }

    boolean wasLookedInto() {
        return !asked.isEmpty();
    }

    boolean wasTakenWhole() {
        return takenWhole;
    }

    /** The table under a key, without that counting as a use; an unused one if there is none. */
    WatchedTable below(String key) {
        return super.get(key) instanceof WatchedTable table ? table : new WatchedTable(Map.of());
    }

    /** Whether it has a switch such as {@code enabled: false}, behind which a template might take it whole. */
    boolean hasSwitchOff() {
        return asked.stream().anyMatch(key -> Boolean.FALSE.equals(super.get(key)));
    }

    @Override
    public @Nullable Object get(Object key) {
        asked.add(key);
        return super.get(key);
    }

    @Override
    public Object getOrDefault(Object key, Object fallback) {
        asked.add(key);
        return super.getOrDefault(key, fallback);
    }

    @Override
    public boolean containsKey(Object key) {
        asked.add(key);
        return super.containsKey(key);
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
        takenWhole = true;
        return super.entrySet();
    }

    @Override
    public Set<String> keySet() {
        takenWhole = true;
        return super.keySet();
    }

    @Override
    public Collection<Object> values() {
        takenWhole = true;
        return super.values();
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super Object> action) {
        takenWhole = true;
        super.forEach(action);
    }
}
