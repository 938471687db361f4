package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.semver.Version;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What Chart.yaml says. Text that it leaves out is empty. */
public final class ChartMetadata {
    static final String FILE_NAME = "Chart.yaml";
    static final String REQUIREMENTS_FILE_NAME = "requirements.yaml";

    private final Map<String, Object> fields;
    private final @Nullable List<Dependency> dependencies;

    /**
     * @param fields all but the dependencies, under their keys in Chart.yaml
     * @param dependencies null if there is no such key, which Helm tells from an empty list
     */
    ChartMetadata(Map<String, Object> fields, @Nullable List<Dependency> dependencies) {
        this.fields = fields;
        this.dependencies = dependencies == null ? null : List.copyOf(dependencies);
    }

    public String name() {
        return text("name");
    }

    public String version() {
        return text("version");
    }

    public String appVersion() {
        return text("appVersion");
    }

    /** From Chart.yaml or, in a chart of API v1, requirements.yaml. */
    public List<Dependency> dependencies() {
        return dependencies == null ? List.of() : dependencies;
    }

    /** Plain data, as Helm's release record has it under {@code chart.metadata}. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = Tree.copy(fields);
        Tables.putUnlessEmpty(map, "dependencies", Dependency.toMaps(dependencies()));
        return map;
    }

    String text(String key) {
        return (String) fields.getOrDefault(key, "");
    }

    boolean isLibrary() {
        return text("type").equals("library");
    }

    boolean isDeprecated() {
        return fields.containsKey("deprecated");
    }

    boolean listsDependencies() {
        return dependencies != null;
    }

    ChartMetadata named(String alias) {
        Map<String, Object> renamed = new LinkedHashMap<>(fields);
        renamed.put("name", alias);
        return new ChartMetadata(renamed, dependencies);
    }

    ChartMetadata versioned(String version, String appVersion) {
        Map<String, Object> changed = new LinkedHashMap<>(fields);
        if (!version.isEmpty() && Version.tryParse(version).isEmpty()) {
            throw new BerthException("a chart's version must be one such as 1.2.3, not \"" + version + "\"");
        }
        Tables.putUnlessEmpty(changed, "version", version);
        Tables.putUnlessEmpty(changed, "appVersion", appVersion);
        return new ChartMetadata(changed, dependencies);
    }

    ChartMetadata keeping(List<Dependency> inUse) {
        return new ChartMetadata(fields, inUse.isEmpty() ? null : inUse);
    }
}
