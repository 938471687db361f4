package io.jenkins.plugins.berth.engine.format;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The scalars of plain data, each with its path of keys and list indexes. Nulls are passed over. */
public final class Leaves {
    private Leaves() {}

    public static void forEach(@Nullable Object root, BiConsumer<List<String>, Object> visitor) {
        replace(root, (path, leaf) -> {
            visitor.accept(path, leaf);
            return leaf;
        });
    }

    /** A copy with each scalar replaced. */
    public static Tree replace(@Nullable Object root, BiFunction<List<String>, Object, Object> replacement) {
        return new Tree(replace(root, new ArrayList<>(), replacement));
    }

    private static @Nullable Object replace(
            @Nullable Object value, List<String> path, BiFunction<List<String>, Object, Object> replacement) {
        BiFunction<String, @Nullable Object, Tree> below = (step, child) -> {
            path.add(step);
            Object replaced = replace(child, path, replacement);
            path.remove(path.size() - 1);
            return new Tree(replaced);
        };
        if (value instanceof Map) {
            Map<String, @Nullable Object> copy = new LinkedHashMap<>();
            new Tree(value)
                    .map()
                    .forEach((key, child) ->
                            copy.put(key, below.apply(key, child).value()));
            return copy;
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>();
            list.forEach(child ->
                    copy.add(below.apply(String.valueOf(copy.size()), child).value()));
            return copy;
        }
        return value == null ? null : replacement.apply(List.copyOf(path), value);
    }
}
