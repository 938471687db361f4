package io.jenkins.plugins.berth.engine.release.internal;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changed copies of plain data. They share what they leave alone, so the original is never touched. */
public final class MapEdits {
    private MapEdits() {}

    public static Map<String, Object> with(Map<String, Object> root, @Nullable Object value, String... path) {
        Map<String, Object> changed = new LinkedHashMap<>(root);
        String[] rest = Arrays.copyOfRange(path, 1, path.length);
        changed.put(
                path[0], rest.length == 0 ? value : with(Tree.of(root, path[0]).map(), value, rest));
        return changed;
    }

    public static Map<String, Object> without(Map<String, Object> map, String... keys) {
        Map<String, Object> changed = new LinkedHashMap<>(map);
        Stream.of(keys).forEach(changed::remove);
        return changed;
    }
}
