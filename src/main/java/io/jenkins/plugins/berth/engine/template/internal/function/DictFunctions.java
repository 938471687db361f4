package io.jenkins.plugins.berth.engine.template.internal.function;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.HostObject;
import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.Comparison;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedList;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedMap;
import io.jenkins.plugins.berth.engine.template.internal.value.WalkGuard;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Printer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Maps. {@code set}, {@code unset} and the merges change their first argument. */
enum DictFunctions implements Builtin {
    DICT("dict(any...)"),
    GET("get(map, string)"),
    SET("set(map, string, any)"),
    UNSET("unset(map, string)"),
    HAS_KEY("hasKey(map, string)"),
    PLUCK("pluck(string, map...)"),
    DIG("dig(any, any, any, any...)"),
    KEYS("keys(map...)"),
    VALUES("values(map)"),
    PICK("pick(map, string...)"),
    OMIT("omit(map, string...)"),
    MERGE("merge|mustMerge(map, map...)"),
    MERGE_OVERWRITE("mergeOverwrite|mustMergeOverwrite(map, map...)"),
    DEEP_COPY("deepCopy|mustDeepCopy(any)");

    private final String declaration;

    DictFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public @Nullable Object call(Arguments call) {
        return switch (this) {
            case DICT -> dict(call);
            case GET -> call.map(0).getOrDefault(call.string(1), "");
            case SET -> {
                call.map(0).put(call.string(1), call.value(2));
                yield TypedMap.unnamed(call.map(0));
            }
            case UNSET -> {
                call.map(0).remove(call.string(1));
                yield TypedMap.unnamed(call.map(0));
            }
            case HAS_KEY -> call.map(0).containsKey(call.string(1));
            case PLUCK -> pluck(call);
            case DIG -> dig(call);
            case KEYS -> keys(call);
            case VALUES -> valuesByKey(call.map(0));
            case PICK, OMIT -> select(call);
            case MERGE, MERGE_OVERWRITE -> mergeAll(call);
            case DEEP_COPY -> {
                if (call.value(0) == null) {
                    throw new BerthException("cannot copy nil");
                }
                yield copy(call.value(0), new WalkGuard());
            }
        };
    }

    private static Object dict(Arguments call) {
        Map<String, @Nullable Object> dict = new LinkedHashMap<>();
        for (int i = 0; i < call.count(); i += 2) {
            dict.put(Printer.string(call.value(i)), i + 1 < call.count() ? call.value(i + 1) : "");
        }
        return dict;
    }

    private static Object pluck(Arguments call) {
        List<@Nullable Object> found = new ArrayList<>();
        for (int i = 1; i < call.count(); i++) {
            if (call.map(i).containsKey(call.string(0))) {
                found.add(call.map(i).get(call.string(0)));
            }
        }
        return found;
    }

    private static @Nullable Object dig(Arguments call) {
        int keys = call.count() - 2;
        for (int i = 0; i < keys; i++) {
            require(call.value(i), GoTypes.STRING);
        }
        Object current = call.value(keys + 1);
        for (int i = 0; i < keys; i++) {
            Map<String, @Nullable Object> map = GoTypes.asMap(require(current, GoTypes.MAP));
            if (!map.containsKey(call.string(i))) {
                return call.value(keys);
            }
            current = map.get(call.string(i));
        }
        return current;
    }

    private static Object require(@Nullable Object value, String type) {
        if (value == null || !GoTypes.name(value).equals(type)) {
            throw new BerthException("interface conversion: interface {} is " + GoTypes.name(value) + ", not " + type);
        }
        return value;
    }

    /** Go gives keys in a random order. Sorted is one of those, and repeatable. */
    private static Object keys(Arguments call) {
        List<String> keys = new ArrayList<>();
        for (int i = 0; i < call.count(); i++) {
            Collections.addAll(keys, ByteStrings.sorted(call.map(i).keySet()));
        }
        return TypedList.ofStrings(keys);
    }

    private static Object valuesByKey(Map<String, @Nullable Object> map) {
        List<@Nullable Object> values = new ArrayList<>();
        for (String key : ByteStrings.sorted(map.keySet())) {
            values.add(map.get(key));
        }
        return values;
    }

    private Object select(Arguments call) {
        Map<String, @Nullable Object> source = call.map(0);
        Map<String, @Nullable Object> selected = this == OMIT ? new LinkedHashMap<>(source) : new LinkedHashMap<>();
        for (int i = 1; i < call.count(); i++) {
            if (this == OMIT) {
                selected.remove(call.string(i));
            } else if (source.containsKey(call.string(i))) {
                selected.put(call.string(i), source.get(call.string(i)));
            }
        }
        return selected;
    }

    private Object mergeAll(Arguments call) {
        Map<String, @Nullable Object> target = call.map(0);
        for (int i = 1; i < call.count(); i++) {
            if (GoTypes.isNil(target) && !GoTypes.isNil(call.map(i))) {
                target = new LinkedHashMap<>();
            }
            merge(target, call.map(i), new WalkGuard());
        }
        return TypedMap.unnamed(target);
    }

    /** Maps merge key by key. What the target lacks it shares with the source, so a later merge changes both. */
    private void merge(Map<String, @Nullable Object> target, Map<String, @Nullable Object> source, WalkGuard descent) {
        if (Comparison.same(target, source)) {
            return;
        }
        descent.enter(source.size());
        for (String key : source.keySet().toArray(new String[0])) {
            Object incoming = source.get(key);
            Object existing = target.get(key);
            boolean bothMaps = incoming instanceof Map && existing instanceof Map;
            if (incoming != null && existing != null && bothMaps && isMergeable(existing, incoming)) {
                merge(GoTypes.asMap(existing), GoTypes.asMap(incoming), descent);
            }
            boolean vacant = !GoTypes.isTrue(existing);
            if (this == MERGE_OVERWRITE ? vacant || !bothMaps : vacant && incoming != null) {
                target.put(key, incoming);
            }
        }
        descent.leave();
    }

    private static boolean isMergeable(Object target, Object source) {
        String elementType = GoTypes.elementType(target);
        return !GoTypes.isNil(target)
                && (elementType.equals(GoTypes.ANY)
                        || (target instanceof TypedMap && elementType.equals(GoTypes.elementType(source))));
    }

    /** What templates cannot change is shared. */
    private static @Nullable Object copy(@Nullable Object value, WalkGuard descent) {
        if (value == null
                || value instanceof String
                || value instanceof Number
                || value instanceof Boolean
                || GoTypes.isNil(value)) {
            return value;
        }
        String elementType = GoTypes.elementType(value);
        if (value instanceof Map && (elementType.equals(GoTypes.ANY) || value instanceof TypedMap)) {
            Map<String, @Nullable Object> map = GoTypes.asMap(value);
            Map<String, @Nullable Object> copy =
                    value instanceof HostObject host ? host.emptyCopy() : new LinkedHashMap<>();
            descent.enter(map.size());
            for (Map.Entry<String, @Nullable Object> entry : map.entrySet()) {
                copy.put(entry.getKey(), copy(entry.getValue(), descent));
            }
            descent.leave();
            return elementType.equals(GoTypes.ANY) ? copy : new TypedMap(elementType, copy);
        }
        if (value instanceof List<?> list && (elementType.equals(GoTypes.ANY) || value instanceof TypedList)) {
            List<@Nullable Object> copy = new ArrayList<>(list.size());
            descent.enter(list.size());
            for (Object element : list) {
                copy.add(copy(element, descent));
            }
            descent.leave();
            return elementType.equals(GoTypes.ANY) ? copy : new TypedList(elementType, copy);
        }
        return value;
    }
}
