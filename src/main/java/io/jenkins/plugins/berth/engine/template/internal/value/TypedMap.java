package io.jenkins.plugins.berth.engine.template.internal.value;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.HostObject;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A view of a map under an unnamed Go type such as {@code map[string]string}, or a nil map. */
public final class TypedMap extends AbstractMap<String, @Nullable Object> implements HostObject {
    private final String elementType;
    private final @Nullable Map<String, @Nullable Object> entries;

    public TypedMap(String elementType, @Nullable Map<String, @Nullable Object> entries) {
        this.elementType = elementType;
        this.entries = entries;
    }

    public static TypedMap nil() {
        return new TypedMap(GoTypes.ANY, null);
    }

    /** A named map loses its name, though not its identity, when a function hands it back. */
    public static Map<String, @Nullable Object> unnamed(Map<String, @Nullable Object> map) {
        return map instanceof HostObject && !(map instanceof TypedMap) ? new TypedMap(GoTypes.ANY, map) : map;
    }

    boolean isNil() {
        return entries == null;
    }

    @Override
    public String typeName() {
        return "map[string]" + elementType;
    }

    @Override
    public String elementType() {
        return elementType;
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return entries == null ? Set.of() : entries.entrySet();
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        return entries == null ? null : entries.get(key);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return entries != null && entries.containsKey(key);
    }

    @Override
    public @Nullable Object put(String key, @Nullable Object value) {
        if (entries == null) {
            throw new BerthException("assignment to entry in nil map");
        }
        return entries.put(key, value);
    }

    @Override
    public @Nullable Object remove(@Nullable Object key) {
        return entries == null ? null : entries.remove(key);
    }
}
