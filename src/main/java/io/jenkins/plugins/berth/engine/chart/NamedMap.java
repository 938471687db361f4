package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.template.HostObject;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A view of a map under one of Helm's own Go types. Changes go through to the map. */
abstract class NamedMap extends AbstractMap<String, Object> implements HostObject {
    final Map<String, Object> entries;

    NamedMap(Map<String, Object> entries) {
        this.entries = entries;
    }

    @Override
    public final Set<Entry<String, Object>> entrySet() {
        return entries.entrySet();
    }

    @Override
    public final @Nullable Object get(@Nullable Object key) {
        return entries.get(key);
    }

    @Override
    public final boolean containsKey(@Nullable Object key) {
        return entries.containsKey(key);
    }

    @Override
    public final @Nullable Object put(String key, @Nullable Object value) {
        return entries.put(key, value);
    }

    @Override
    public final @Nullable Object remove(@Nullable Object key) {
        return entries.remove(key);
    }
}
