package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of a revision's values are secret. The record holds digests, so that no part of it repeats a secret. */
public final class SecretValues {
    private SecretValues() {}

    public static List<String> digests(Collection<String> secrets) {
        return secrets.stream().map(Digest::of).toList();
    }

    /** The strings among the values that have one of the digests. */
    public static List<String> find(Map<String, Object> values, Collection<String> digests) {
        if (digests.isEmpty()) {
            return List.of();
        }
        return strings(values)
                .filter(text -> digests.contains(Digest.of(text)))
                .distinct()
                .toList();
    }

    /** The strings among the values in which one of the secrets occurs. */
    public static List<String> containing(Map<String, Object> values, Collection<String> secrets) {
        return strings(values)
                .filter(text -> secrets.stream().anyMatch(secret -> !secret.isBlank() && text.contains(secret)))
                .toList();
    }

    /** The values with each secret set at its path, which is written as in {@code --set}. */
    public static Map<String, Object> setIn(Map<String, Object> values, Map<String, String> secrets) {
        if (secrets.isEmpty()) {
            return values;
        }
        UserValues.Builder merged = UserValues.builder().literal(values);
        secrets.forEach((path, secret) -> merged.setString(path + "=" + secret.replaceAll("[\\\\,{]", "\\\\$0")));
        return merged.build().load(Path.of("")).values();
    }

    /** Checked without the secret, which an error would otherwise quote. */
    public static void checkPath(String path) {
        String probe = "probe";
        if (path.isBlank()
                || !strings(setIn(Map.of(), Map.of(path, probe))).toList().equals(List.of(probe))) {
            throw new BerthException("\"" + path + "\" is not the path of a value, such as database.password");
        }
    }

    /** Numbers too: a PIN that came through a values file is one. */
    private static Stream<String> strings(Map<String, Object> values) {
        return scalars(values).map(value -> value instanceof String text ? text : Json.write(value));
    }

    private static Stream<Object> scalars(@Nullable Object node) {
        if (node instanceof Map<?, ?> map) {
            return map.values().stream().flatMap(SecretValues::scalars);
        }
        return node instanceof List<?> list ? list.stream().flatMap(SecretValues::scalars) : Stream.ofNullable(node);
    }
}
