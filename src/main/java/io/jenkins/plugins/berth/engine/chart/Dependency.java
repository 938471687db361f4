package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An entry of {@code dependencies} in Chart.yaml or Chart.lock. What the file leaves out is empty.
 *
 * @param version a version or a range of them
 * @param condition paths of values, separated by commas
 * @param importValues each the name of an export, or a map of {@code child} and {@code parent}
 */
public record Dependency(
        String name,
        String version,
        String repository,
        String condition,
        List<String> tags,
        boolean enabled,
        List<Object> importValues,
        String alias) {
    public Dependency {
        tags = List.copyOf(tags);
        importValues = List.copyOf(importValues);
    }

    /** The name that the subchart goes by in values and paths. */
    String localName() {
        return alias.isEmpty() ? name : alias;
    }

    /** As templates and the release record see a dependency that is in use. */
    Dependency inUse(List<Object> spelledOutImports) {
        return new Dependency(localName(), version, repository, condition, tags, true, spelledOutImports, alias);
    }

    static List<Object> toMaps(List<Dependency> dependencies) {
        List<Object> maps = new ArrayList<>();
        for (Dependency dependency : dependencies) {
            Map<String, Object> map = new LinkedHashMap<>();
            map.put("name", dependency.name);
            Tables.putUnlessEmpty(map, "version", dependency.version);
            map.put("repository", dependency.repository);
            Tables.putUnlessEmpty(map, "condition", dependency.condition);
            Tables.putUnlessEmpty(map, "tags", dependency.tags);
            Tables.putUnlessEmpty(map, "enabled", dependency.enabled);
            Tables.putUnlessEmpty(map, "import-values", dependency.importValues);
            Tables.putUnlessEmpty(map, "alias", dependency.alias);
            maps.add(Tree.copy(map));
        }
        return maps;
    }
}
