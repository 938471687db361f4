package io.jenkins.plugins.berth.engine.chart.manifests.internal;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Leaves;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What people do to manifests with sed and envsubst. Objects are changed in place. */
public final class Substitutions {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Za-z_][\\w.-]*)}");

    private Substitutions() {}

    /** A name that is not given stays as it is, since it may belong to a script. */
    public static void variables(List<Map<String, Object>> objects, Map<String, String> variables, Events events) {
        if (variables.isEmpty()) {
            return;
        }
        Set<String> found = new TreeSet<>();
        replace(
                objects,
                (path, leaf) -> leaf instanceof String text
                        ? VARIABLE.matcher(text).replaceAll(name -> {
                            found.add(name.group(1));
                            return Matcher.quoteReplacement(variables.getOrDefault(name.group(1), name.group()));
                        })
                        : leaf);
        found.removeAll(variables.keySet());
        if (!found.isEmpty()) {
            events.warning(
                    "no value is given for these variables, so they stay as they are: " + String.join(", ", found));
        }
    }

    public static void images(List<Map<String, Object>> objects, Map<String, String> images) {
        if (images.isEmpty()) {
            return;
        }
        Set<String> found = new TreeSet<>();
        replace(objects, (path, leaf) -> {
            if (!isImage(path) || !(leaf instanceof String image)) {
                return leaf;
            }
            String name = images.containsKey(image) ? image : nameOf(image);
            found.add(name);
            String replacement = images.getOrDefault(name, image);
            return nameOf(replacement).equals(replacement) && images.containsKey(name)
                    ? replacement + image.substring(nameOf(image).length())
                    : replacement;
        });
        for (String name : images.keySet()) {
            if (!found.contains(name)) {
                throw new BerthException("no image in the manifests is named " + name + "; they have "
                        + (found.isEmpty() ? "no images" : String.join(", ", found)));
            }
        }
    }

    private static boolean isImage(List<String> path) {
        String dotted = String.join(".", path);
        return (dotted.endsWith(".image") || dotted.endsWith(".image.reference"))
                && Collections.disjoint(path, Set.of("data", "stringData", "labels", "annotations", "matchLabels"));
    }

    private static String nameOf(String image) {
        return image.replaceFirst("@.*", "").replaceFirst(":[^/]*$", "");
    }

    private static void replace(List<Map<String, Object>> objects, BiFunction<List<String>, Object, Object> change) {
        objects.forEach(object -> object.putAll(Leaves.replace(object, change).map()));
    }
}
