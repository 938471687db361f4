package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A revision's objects as YAML that is safe to keep with a build. */
public final class MaskedManifest {
    private MaskedManifest() {}

    public static String of(List<ReleaseObject> objects, Mask mask) {
        StringBuilder text = new StringBuilder();
        for (ReleaseObject object : objects) {
            Map<String, Object> body = new LinkedHashMap<>(object.body());
            if (Kind.SECRET.is(object.id())) {
                Stream.of("data", "stringData")
                        .forEach(field -> body.computeIfPresent(field, (key, data) -> hidden(data)));
            }
            text.append("---\n# Source: ").append(object.source()).append('\n').append(Yaml.write(masked(body, mask)));
        }
        return text.toString();
    }

    private static Object hidden(Object data) {
        if (!(data instanceof Map)) {
            return Mask.HIDDEN;
        }
        return Tree.of(data).map().keySet().stream().collect(Collectors.toMap(key -> key, key -> Mask.HIDDEN));
    }

    /** Value by value, because YAML's quoting and folding would break a secret up. */
    private static @Nullable Object masked(@Nullable Object node, Mask mask) {
        if (node instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) -> copy.put(mask.apply(key.toString()), masked(value, mask)));
            return copy;
        }
        if (node instanceof List<?> list) {
            return list.stream().map(item -> masked(item, mask)).toList();
        }
        // A secret made of digits is a number once a template has printed it without quotes.
        String text = String.valueOf(node);
        String shown = mask.apply(text);
        return node == null || shown.equals(text) ? node : shown;
    }
}
