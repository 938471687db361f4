package io.jenkins.plugins.berth.engine.template.internal.value;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Marshalled;
import io.jenkins.plugins.berth.engine.template.HostObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a template's value into the plain data that the format writers take. What is plain already is shared. */
public final class PlainData {
    private final WalkGuard descent = new WalkGuard();

    private final boolean nilsAreEmpty;

    private PlainData(boolean nilsAreEmpty) {
        this.nilsAreEmpty = nilsAreEmpty;
    }

    public static @Nullable Object of(@Nullable Object value) {
        return new PlainData(false).convert(value);
    }

    /** {@code toYamlPretty} does not go by way of JSON, and so writes nil slices and maps as empty ones. */
    public static @Nullable Object forPrettyYaml(@Nullable Object value) {
        return new PlainData(true).convert(value);
    }

    private @Nullable Object convert(@Nullable Object value) {
        if (value instanceof String || value instanceof Double || value instanceof Boolean) {
            return value;
        } else if (value == null || (!nilsAreEmpty && GoTypes.isNil(value))) {
            return null;
        } else if (value instanceof GoInteger integer) {
            return integer.value;
        } else if (value instanceof Map) {
            return map(GoTypes.asMap(value));
        } else if (value instanceof List<?> list) {
            return list(list);
        } else if (value instanceof HostObject host) {
            return new Struct(convert(host.data()));
        } else if (value instanceof Complex) {
            throw new BerthException("json: unsupported type: complex128");
        }
        return value;
    }

    private Object map(Map<String, @Nullable Object> map) {
        descent.enter(map.size());
        Map<String, @Nullable Object> changed = null;
        for (Map.Entry<String, @Nullable Object> entry : map.entrySet()) {
            Object plain = convert(entry.getValue());
            if (!Comparison.same(plain, entry.getValue())) {
                changed = changed == null ? new LinkedHashMap<>(map) : changed;
                changed.put(entry.getKey(), plain);
            }
        }
        descent.leave();
        return changed == null ? map : changed;
    }

    private Object list(List<?> list) {
        descent.enter(list.size());
        List<@Nullable Object> changed = null;
        for (int i = 0; i < list.size(); i++) {
            Object plain = convert(list.get(i));
            if (!Comparison.same(plain, list.get(i))) {
                changed = changed == null ? new ArrayList<>(list) : changed;
                changed.set(i, plain);
            }
        }
        descent.leave();
        return changed == null ? list : changed;
    }

    private record Struct(@Nullable Object marshal) implements Marshalled {}
}
