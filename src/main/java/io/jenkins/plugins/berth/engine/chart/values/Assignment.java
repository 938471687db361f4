package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One {@code path=value} of a flag.
 *
 * @param source what the user calls the flag
 * @param steps a String for each key and an Integer for each list index
 * @param growsLists false for Helm's quirk that a last {@code list[0].key=} with nothing after it adds no item
 */
record Assignment(String source, List<Object> steps, @Nullable Object value, boolean growsLists) {
    List<String> keys() {
        List<String> keys = new ArrayList<>();
        for (Object step : steps) {
            keys.add(step.toString());
        }
        return keys;
    }

    void applyTo(Map<String, Object> values) {
        assigned(values, 0);
    }

    /** What {@code current} becomes when the steps from {@code at} onwards are set in it. */
    private @Nullable Object assigned(@Nullable Object current, int at) {
        if (at == steps.size()) {
            return value;
        }
        if (steps.get(at) instanceof Integer index) {
            if (current != null && !(current instanceof List)) {
                throw conflict(at, "a list");
            }
            List<@Nullable Object> list =
                    current == null ? new ArrayList<>() : Tree.of(current).list();
            while (growsLists && list.size() <= index) {
                list.add(null);
            }
            if (index < list.size()) {
                list.set(index, assigned(list.get(index), at + 1));
            }
            return list;
        }
        // A list item gives way to a map; the value of a key does not.
        if (current != null && !(current instanceof Map) && steps.get(at - 1) instanceof String) {
            throw conflict(at, "a map");
        }
        Map<String, @Nullable Object> map =
                current instanceof Map ? Tree.of(current).map() : new LinkedHashMap<>();
        String key = steps.get(at).toString();
        map.put(key, assigned(map.get(key), at + 1));
        return map;
    }

    private BerthException conflict(int at, String needed) {
        return new BerthException(source + ": cannot set " + spell(steps) + ", because " + spell(steps.subList(0, at))
                + " is already set and is not " + needed);
    }

    /** A path as {@code --set} takes it. */
    static String spell(List<?> steps) {
        StringBuilder path = new StringBuilder();
        for (Object step : steps) {
            if (step instanceof Integer) {
                path.append('[').append(step).append(']');
            } else {
                path.append(path.isEmpty() ? "" : ".").append(step.toString().replace(".", "\\."));
            }
        }
        return path.toString();
    }

    @Override
    public String toString() {
        return source + " " + spell(steps);
    }
}
