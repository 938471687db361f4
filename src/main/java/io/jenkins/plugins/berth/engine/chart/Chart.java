package io.jenkins.plugins.berth.engine.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A chart in memory, with its subcharts. Immutable. */
public final class Chart {
    private final ChartMetadata metadata;
    private final Contents contents;
    private final Map<String, Object> values;
    private final List<Chart> subcharts;
    private final ChartOrigin origin;
    private final List<PostRenderer> postRenderers;

    /** The parts that aliases, conditions and imports leave alone. */
    record Contents(
            List<ChartFile> templates,
            List<ChartFile> files,
            @Nullable ChartFile valuesFile,
            @Nullable ChartFile schema,
            @Nullable ChartLock lock,
            Instant modified) {}

    Chart(ChartMetadata metadata, Contents contents, Map<String, Object> values, List<Chart> subcharts) {
        this(metadata, contents, values, subcharts, ChartOrigin.UNKNOWN, List.of());
    }

    private Chart(
            ChartMetadata metadata,
            Contents contents,
            Map<String, Object> values,
            List<Chart> subcharts,
            ChartOrigin origin,
            List<PostRenderer> postRenderers) {
        this.postRenderers = postRenderers;
        this.origin = origin;
        this.metadata = metadata;
        this.contents = contents;
        this.values = values;
        this.subcharts = List.copyOf(subcharts);
    }

    /** Reads a chart's folder or its .tgz file. */
    public static Chart load(Path path) {
        return RawChart.read(path).assemble();
    }

    /** Reads a .tgz from memory. The name is for messages. */
    public static Chart fromArchive(String name, byte[] archive) {
        return RawChart.fromArchive(name, archive).assemble();
    }

    /** Makes a chart of the texts of its files, by their paths. */
    public static Chart ofTexts(Map<String, String> texts) {
        List<ChartFile> files = new ArrayList<>();
        texts.forEach((name, text) -> files.add(new ChartFile(name, text.getBytes(UTF_8), Instant.EPOCH)));
        return ChartLayout.assemble("", files, new LoadBudget());
    }

    public String name() {
        return metadata.name();
    }

    public ChartMetadata metadata() {
        return metadata;
    }

    public Optional<ChartLock> lock() {
        return Optional.ofNullable(contents.lock);
    }

    /** Everything under templates/. */
    public List<ChartFile> templates() {
        return List.copyOf(contents.templates);
    }

    /** What templates see as {@code .Files}: all that has no other role. */
    public List<ChartFile> files() {
        return List.copyOf(contents.files);
    }

    /** values.schema.json. */
    public Optional<ChartFile> schema() {
        return Optional.ofNullable(contents.schema);
    }

    /** A copy of the default values. */
    public Map<String, Object> values() {
        return Tree.copy(values);
    }

    /** When Chart.yaml was last changed. */
    public Instant modified() {
        return contents.modified;
    }

    public List<Chart> subcharts() {
        return subcharts;
    }

    /** The dependencies for which charts/ has no chart of that name. */
    public List<Dependency> missingDependencies() {
        Set<String> present = new HashSet<>();
        for (Chart subchart : subcharts) {
            present.add(subchart.name());
        }
        List<Dependency> missing = new ArrayList<>();
        for (Dependency dependency : metadata.dependencies()) {
            if (!present.contains(dependency.name())) {
                missing.add(dependency);
            }
        }
        return missing;
    }

    /** This chart with these subcharts in place of its own. */
    public Chart withSubcharts(List<Chart> replacements) {
        return new Chart(metadata, contents, values, replacements, origin, postRenderers);
    }

    /** This chart with other default values. */
    public Chart withValues(Map<String, Object> defaults) {
        return new Chart(metadata, contents, Tree.copy(defaults), subcharts, origin, postRenderers);
    }

    /** This chart under another version and application version. An empty one stays as it is. */
    public Chart withVersions(String version, String appVersion) {
        return withMetadata(metadata.versioned(version, appVersion));
    }

    /** This chart with one more stage that its output passes through. A release stores the output, not the stage. */
    public Chart withPostRenderer(PostRenderer next) {
        List<PostRenderer> all = new ArrayList<>(postRenderers);
        all.add(next);
        return new Chart(metadata, contents, values, subcharts, origin, all);
    }

    List<PostRenderer> postRenderers() {
        return postRenderers;
    }

    public ChartOrigin origin() {
        return origin;
    }

    public Chart withOrigin(ChartOrigin found) {
        return new Chart(metadata, contents, values, subcharts, found, postRenderers);
    }

    /** The files in crds/ of this chart and of all its subcharts, each named by its whole path. */
    public List<ChartFile> crdFiles() {
        return crdFiles(name());
    }

    /** The objects in crds/ of this chart and of the subcharts that these values enable. */
    public List<Manifest> crds(Map<String, Object> given) {
        List<Manifest> crds = new ArrayList<>();
        for (ChartFile file : SubchartSelection.apply(this, given, Events.NONE).crdFiles(name())) {
            crds.addAll(Manifest.split(file.name(), file.text()));
        }
        return crds;
    }

    /** Each is named by its whole path, which starts with that of this chart. */
    List<ChartFile> crdFiles(String path) {
        List<ChartFile> crds = new ArrayList<>();
        for (ChartFile file : contents.files) {
            String extension = file.name().substring(file.name().lastIndexOf('.') + 1);
            if (file.name().startsWith("crds/")
                    && List.of("yaml", "yml", "json").contains(extension.toLowerCase(Locale.ROOT))) {
                crds.add(file.renamed(path + "/" + file.name()));
            }
        }
        for (Chart subchart : subcharts) {
            crds.addAll(subchart.crdFiles(path + "/charts/" + subchart.name()));
        }
        return crds;
    }

    /** values.yaml as it was written. */
    public Optional<ChartFile> valuesFile() {
        return Optional.ofNullable(contents.valuesFile);
    }

    /** The default values without a copy, for readers that do not change them. */
    Map<String, Object> sharedValues() {
        return values;
    }

    Chart withMetadata(ChartMetadata changed) {
        return new Chart(changed, contents, values, subcharts, origin, postRenderers);
    }

    @Override
    public String toString() {
        return name() + "-" + metadata.version();
    }
}
