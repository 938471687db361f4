package io.jenkins.plugins.berth.engine.inventory;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A host's own variables over its groups', in the order of their names. The hosts of a group share the latter. */
final class HostVariables extends AbstractMap<String, Object> {
    private final Map<String, Object> inherited;
    private final Map<String, Object> own;

    HostVariables(Map<String, Object> inherited, Map<String, Object> own) {
        this.inherited = inherited;
        this.own = own;
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return own.containsKey(name) || inherited.containsKey(name);
    }

    @Override
    public @Nullable Object get(@Nullable Object name) {
        return (own.containsKey(name) ? own : inherited).get(name);
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        Map<String, Object> all = new TreeMap<>(inherited);
        all.putAll(own);
        return Collections.unmodifiableMap(all).entrySet();
    }
}
