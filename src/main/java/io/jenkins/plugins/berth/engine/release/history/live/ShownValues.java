package io.jenkins.plugins.berth.engine.release.history.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hides the values that nobody marked as secret but that plainly are: by their key, or because a Secret holds them. */
final class ShownValues {
    private static final int SHORTEST_PART = 4;
    private static final Pattern SECRET_KEY = Pattern.compile(
            "(?i)(?!existing).*(password|passwd|passphrase|secret|token|(api|private|access|secret)[-_]?key)");

    private final List<String> secretData;
    private final Mask mask;

    private ShownValues(List<String> secretData, Mask mask) {
        this.secretData = secretData;
        this.mask = mask;
    }

    static @Nullable Object of(Map<String, Object> values, List<ReleaseObject> objects, Mask mask) {
        List<String> data = new ArrayList<>();
        for (ReleaseObject object : objects) {
            if (Kind.SECRET.is(object.id())) {
                data.addAll(Tree.of(object.body(), "stringData").stringMap().values());
                for (String encoded : Tree.of(object.body(), "data").stringMap().values()) {
                    data.add(encoded);
                    data.add(decoded(encoded));
                }
            }
        }
        return new ShownValues(data, mask).shown("", values);
    }

    private @Nullable Object shown(String key, @Nullable Object node) {
        if (node instanceof Map<?, ?> map) {
            // A container's variables are pairs of a name and a value.
            String name = Tree.of(map, "name").string();
            Map<String, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((child, value) -> copy.put(
                    mask.apply(child.toString()), shown(child.equals("value") ? name : child.toString(), value)));
            return copy;
        }
        if (node instanceof List<?> list) {
            return list.stream().map(item -> shown(key, item)).toList();
        }
        if (node == null || node instanceof Boolean || node.equals("")) {
            return node;
        }
        String text = node instanceof String string ? string : Json.write(node);
        if (SECRET_KEY.matcher(key).matches() || isInASecret(text.strip())) {
            return Mask.HIDDEN;
        }
        String masked = mask.apply(text);
        return masked.equals(text) ? node : masked;
    }

    private boolean isInASecret(String text) {
        return secretData.stream()
                .anyMatch(data -> text.length() < SHORTEST_PART ? data.equals(text) : data.contains(text));
    }

    private static String decoded(String base64) {
        try {
            return new String(Base64.getMimeDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException e) {
            return base64;
        }
    }
}
