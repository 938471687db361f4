package io.jenkins.plugins.berth.engine.chart.manifests.internal;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.template.GoValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The objects that a patch is for. As in kustomize, each field is a regular expression for the whole text. */
final class PatchTarget {
    private static final Pattern TERM = Pattern.compile(
            "\\s*(!?)([\\w./-]+)\\s*(?:(==?|!=)\\s*([\\w./-]*)|\\s(in|notin)\\s*\\(([^)]*)\\))?\\s*(?:,|$)");

    private final List<Predicate<Tree>> tests = new ArrayList<>();
    private final String description;

    private PatchTarget(String description) {
        this.description = description;
    }

    static PatchTarget of(Tree fields, String place) {
        if (!(fields.value() instanceof Map)) {
            throw new BerthException(place + ": target must be keys with values, such as kind and name");
        }
        PatchTarget target = new PatchTarget(fields.stringMap().toString());
        fields.stringMap().forEach((key, value) -> {
            if (!value.isEmpty()) {
                target.tests.add(test(key, value, place));
            }
        });
        return target;
    }

    /** The object whose kind and name a strategic merge patch gives. */
    static PatchTarget namedBy(Object patch, String place) {
        String kind = Tree.of(patch, "kind").string();
        String name = Tree.of(patch, "metadata", "name").string();
        String namespace = Tree.of(patch, "metadata", "namespace").string();
        if (kind.isEmpty() || name.isEmpty()) {
            throw new BerthException(place + ": "
                    + (patch instanceof List
                            ? "a JSON patch needs a target"
                            : "a patch needs a target, or else a kind and a metadata.name"));
        }
        PatchTarget target = new PatchTarget(kind + " " + name);
        target.tests.add(object -> object.at("kind").string().equals(kind)
                && object.at("metadata", "name").string().equals(name)
                && (namespace.isEmpty()
                        || object.at("metadata", "namespace").string(namespace).equals(namespace))
                && (!Tree.of(patch, "apiVersion").exists() || group(object).equals(group(Tree.of(patch)))));
        return target;
    }

    boolean matches(Map<String, Object> object) {
        return tests.stream().allMatch(test -> test.test(Tree.of(object)));
    }

    static String group(Tree object) {
        return object.at("apiVersion").string().replaceFirst("/?[^/]*$", "");
    }

    private static Predicate<Tree> test(String key, String value, String place) {
        if (key.equals("labelSelector") || key.equals("annotationSelector")) {
            Predicate<Map<String, String>> selector = selector(value, place);
            return object -> selector.test(
                    object.at("metadata", key.replace("Selector", "s")).stringMap());
        }
        Predicate<String> whole = GoValues.regex("^(?:" + value + ")$");
        return switch (key) {
            case "group" -> object -> whole.test(group(object));
            case "version" ->
                object -> whole.test(object.at("apiVersion").string().replaceFirst(".*/", ""));
            case "kind" -> object -> whole.test(object.at("kind").string());
            case "name" -> object -> whole.test(object.at("metadata", "name").string());
            // Most charts leave the namespace to Helm.
            case "namespace" ->
                object -> object.at("metadata", "namespace")
                        .nonEmptyString()
                        .map(whole::test)
                        .orElse(true);
            default ->
                throw new BerthException(place + ": " + key + " is not a key of a target, which has group, version,"
                        + " kind, name, namespace, labelSelector and annotationSelector");
        };
    }

    private static Predicate<Map<String, String>> selector(String text, String place) {
        Predicate<Map<String, String>> all = labels -> true;
        Matcher term = TERM.matcher(text);
        for (int at = 0; at < text.length(); at = term.end()) {
            if (!term.region(at, text.length()).lookingAt()) {
                throw new BerthException(place + ": \"" + text + "\" is not a selector such as app=shop,tier!=db");
            }
            String key = term.group(2);
            String listed = term.group(4) == null ? term.group(6) : term.group(4);
            boolean negated = term.group(1).equals("!") || "!=".equals(term.group(3)) || "notin".equals(term.group(5));
            List<String> values =
                    listed == null ? List.of() : List.of(listed.strip().split("\\s*,\\s*"));
            all = all.and(labels ->
                    negated != (labels.containsKey(key) && (listed == null || values.contains(labels.get(key)))));
        }
        return all;
    }

    @Override
    public String toString() {
        return description;
    }
}
