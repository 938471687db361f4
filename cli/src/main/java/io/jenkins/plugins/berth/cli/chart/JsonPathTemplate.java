package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The paths of kubectl's JSONPath templates: keys, indexes, {@code *} and {@code ..}, among literal text. */
final class JsonPathTemplate {
    private static final Pattern ACTION = Pattern.compile("\\{\\s*([^}]*?)\\s*}");
    private static final Pattern STEP =
            Pattern.compile("\\G(?:(\\.\\.?)((?:\\\\.|[^.\\[\\s\\\\])*)|\\[(?:'([^']*)'|(-?\\d{1,9}|\\*))])");

    private JsonPathTemplate() {}

    static String render(String template, Map<String, Object> values) {
        return ACTION.matcher(template)
                .replaceAll(action -> Matcher.quoteReplacement(evaluate(action.group(1), values)));
    }

    private static String evaluate(String action, Map<String, Object> values) {
        if (action.startsWith("\"")) {
            return Tree.of(Json.read(action, "--jsonpath")).text();
        }
        String path = action.replaceFirst("^[$@]", "");
        List<Tree> selected = List.of(Tree.of(values));
        int end = 0;
        for (Matcher step = STEP.matcher(path); step.find(); end = step.end()) {
            String key = Stream.of(step.group(2), step.group(3), step.group(4))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse("")
                    .replace("\\", "");
            Stream<Tree> from = "..".equals(step.group(1))
                    ? selected.stream().flatMap(JsonPathTemplate::withDescendants)
                    : selected.stream();
            selected = from.flatMap(node -> select(node, key)).toList();
        }
        if (end < path.length()) {
            throw new BerthException(
                    "--jsonpath: cannot read {" + action + "}; use keys, indexes, * and .., as in {.hosts[0].name}");
        }
        return selected.stream()
                .map(node -> node.value() instanceof String text ? text : Json.write(node.value()))
                .collect(Collectors.joining(" "));
    }

    private static Stream<Tree> select(Tree node, String key) {
        if (key.isEmpty()) {
            return Stream.of(node);
        }
        if (key.equals("*")) {
            return children(node);
        }
        if (node.value() instanceof List<?> list && key.matches("-?\\d{1,9}")) {
            int index = Integer.parseInt(key) + (key.startsWith("-") ? list.size() : 0);
            return index < 0
                    ? Stream.empty()
                    : node.items().stream().skip(index).limit(1);
        }
        return node.map().containsKey(key) ? Stream.of(node.at(key)) : Stream.empty();
    }

    private static Stream<Tree> children(Tree node) {
        return Stream.concat(
                node.items().stream(), node.map().keySet().stream().sorted().map(node::at));
    }

    private static Stream<Tree> withDescendants(Tree node) {
        return Stream.concat(Stream.of(node), children(node).flatMap(JsonPathTemplate::withDescendants));
    }
}
