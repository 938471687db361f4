package io.jenkins.plugins.berth.engine.cluster.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Removes a Secret's data from what the server, or one of its webhooks, says about it. */
public final class SecretRedaction implements UnaryOperator<String> {
    private static final String MASK = "(redacted)";
    /** Masking shorter values wherever they occur would garble the text; the patterns cover where they are quoted. */
    private static final int SHORTEST_MASKED = 4;

    private final Object sent;

    public SecretRedaction(Object sent) {
        this.sent = sent;
    }

    @Override
    public String apply(String serverText) {
        String text = serverText
                .replaceAll("(?s)(, got )&?(value\\.|\\{).*", "$1" + MASK)
                .replaceAll("(?s)(Invalid value: )\"?(\\{|map\\[).*[}\\]]\"?(: )", "$1" + MASK + "$3");
        Set<String> values = new HashSet<>();
        if (sent instanceof Map<?, ?> object) {
            collect(object.get("data"), values);
            collect(object.get("stringData"), values);
        } else if (sent instanceof List<?> operations) {
            operations.forEach(operation -> collect(Tree.of(operation, "value").value(), values));
        }
        List<String> longestFirst = values.stream()
                .filter(value -> value.length() >= SHORTEST_MASKED)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        for (String value : longestFirst) {
            text = text.replace(value, MASK);
        }
        return text;
    }

    private static void collect(@Nullable Object data, Set<String> values) {
        if (data instanceof Map<?, ?> map) {
            map.values().forEach(value -> collect(value, values));
        } else if (data instanceof List<?> list) {
            list.forEach(value -> collect(value, values));
        } else if (data != null) {
            String value = data instanceof String text ? text : Json.write(data);
            values.add(Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
            addLines(value, values);
            addLines(decoded(value), values);
        }
    }

    /** Line by line and quoted too, since the server escapes what it quotes. */
    private static void addLines(String value, Set<String> values) {
        value.lines().map(String::strip).forEach(line -> {
            values.add(line);
            values.add(line.replace("\\", "\\\\").replace("\"", "\\\""));
        });
    }

    private static String decoded(String value) {
        try {
            return new String(Base64.getDecoder().decode(value), UTF_8);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }
}
