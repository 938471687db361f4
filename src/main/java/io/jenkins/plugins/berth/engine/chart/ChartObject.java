package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.template.GoValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds {@code .Chart}: Chart.yaml under the names of Helm's Go fields, with every field present. */
final class ChartObject {
    private static final List<String> TEXTS = List.of(
            "Name", "Home", "Version", "Description", "Icon", "Condition", "Tags", "AppVersion", "KubeVersion", "Type");

    private ChartObject() {}

    static Map<String, Object> of(ChartMetadata metadata, boolean root) {
        Tree file = Tree.of(metadata.toMap());
        Map<String, Object> chart = new HashMap<>();
        for (String field : TEXTS) {
            chart.put(field, metadata.text(Character.toLowerCase(field.charAt(0)) + field.substring(1)));
        }
        chart.put("APIVersion", metadata.text("apiVersion"));
        chart.put("Sources", new ArrayList<>(file.at("sources").list()));
        chart.put("Keywords", new ArrayList<>(file.at("keywords").list()));
        chart.put("Deprecated", metadata.isDeprecated());
        chart.put(
                "Annotations",
                GoValues.stringMap(
                        file.at("annotations").exists() ? file.at("annotations").map() : null));
        chart.put("Maintainers", maintainers(file.at("maintainers")));
        chart.put("Dependencies", dependencies(metadata));
        chart.put("IsRoot", root);
        return chart;
    }

    private static List<Object> maintainers(Tree list) {
        List<Object> maintainers = new ArrayList<>();
        for (Tree entry : list.items()) {
            Map<String, Object> maintainer = new HashMap<>();
            maintainer.put("Name", entry.at("name").string());
            maintainer.put("Email", entry.at("email").string());
            maintainer.put("URL", entry.at("url").string());
            maintainers.add(maintainer);
        }
        return maintainers;
    }

    private static List<Object> dependencies(ChartMetadata metadata) {
        List<Object> dependencies = new ArrayList<>();
        for (Dependency dependency : metadata.dependencies()) {
            Map<String, Object> entry = new HashMap<>();
            entry.put("Name", dependency.name());
            entry.put("Version", dependency.version());
            entry.put("Repository", dependency.repository());
            entry.put("Condition", dependency.condition());
            entry.put("Tags", dependency.tags());
            entry.put("Enabled", dependency.enabled());
            entry.put("ImportValues", dependency.importValues());
            entry.put("Alias", dependency.alias());
            dependencies.add(Tree.copy(entry));
        }
        return dependencies;
    }
}
