package io.jenkins.plugins.berth.engine.chart.lint;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFile;
import io.jenkins.plugins.berth.engine.chart.ChartRenderer;
import io.jenkins.plugins.berth.engine.chart.Dependency;
import io.jenkins.plugins.berth.engine.chart.RawChart;
import io.jenkins.plugins.berth.engine.chart.RenderRequest;
import io.jenkins.plugins.berth.engine.chart.lint.Finding.Severity;
import io.jenkins.plugins.berth.engine.chart.pack.internal.StaleDependencies;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.chart.values.ValueOrigins;
import io.jenkins.plugins.berth.engine.chart.values.ValuesSchema;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The rules for a chart that loads: its values, its templates, its dependencies and its CRDs. */
final class ChartRules {
    private static final String TEMPLATES = "templates/";
    private static final String VALUES = "values.yaml";

    private final Path path;
    private final RawChart raw;
    private final Chart chart;
    private final LoadedValues given;
    private final Findings findings;
    private final String prefix;

    ChartRules(Path path, RawChart raw, Chart chart, LoadedValues given, Findings findings) {
        this.path = path;
        this.raw = raw;
        this.chart = chart;
        this.given = given;
        this.findings = findings;
        this.prefix = chart.name() + "/";
    }

    void check(RenderRequest.Builder request, Capabilities cluster, boolean skipSchemas) {
        if (chart.valuesFile().isEmpty()) {
            findings.add(Severity.INFO, VALUES, 0, "file does not exist");
        } else if (!skipSchemas) {
            chart.schema().filter(schema -> schema.size() > 0).ifPresent(this::checkSchema);
        }
        if (hasFolder("templates")) {
            checkTemplates(request.skipSchemaValidation(skipSchemas), cluster);
        } else if (raw.file("templates").isEmpty()) {
            findings.add(Severity.WARNING, TEMPLATES, 0, "directory does not exist");
        }
        checkDependencies();
        if (hasFolder("crds")) {
            for (ChartFile file : chart.crdFiles()) {
                String text = file.text();
                new ObjectRules(file.name().substring(prefix.length()), () -> text, text, Severity.ERROR, findings)
                        .checkDefinitions(cluster);
            }
        }
        Stream.of("templates", "crds")
                .filter(name -> raw.file(name).isPresent())
                .forEach(name -> findings.add(Severity.ERROR, name, 0, "not a directory"));
        if (!isLibrary() && chart.missingDependencies().isEmpty()) {
            findings.attempt(Severity.ADVICE, prefix, MetadataRules.FILE, () -> {
                ChartRenderer.checkInstallable(chart, cluster, findings.asAdvice(prefix, MetadataRules.FILE));
                return chart;
            });
        }
    }

    private boolean isLibrary() {
        return "library".equals(chart.metadata().toMap().get("type"));
    }

    private boolean hasFolder(String name) {
        return Files.isDirectory(path.resolve(name))
                || raw.files().stream().anyMatch(file -> file.name().startsWith(name + "/"));
    }

    /** Helm first holds the chart's own values against its schema, without the defaults of its subcharts. */
    private void checkSchema(ChartFile schema) {
        Map<String, Object> values = chart.values();
        overlay(values, given.values());
        ValueOrigins own = ValueOrigins.ofFile(
                VALUES, chart.valuesFile().map(ChartFile::text).orElse(""));
        findings.attempt(
                        Severity.ERROR,
                        prefix,
                        schema.name(),
                        () -> ValuesSchema.violations(schema.data(), prefix + schema.name(), values, Events.NONE))
                .orElse(List.of())
                .forEach(violation -> findings.addPlaced(
                        Severity.ERROR,
                        violation.describe(List.of(), keys -> given.origin(keys).or(() -> own.origin(keys))),
                        prefix,
                        VALUES));
    }

    private static void overlay(Map<String, Object> base, Map<String, Object> top) {
        top.forEach((key, value) -> {
            if (value == null && base.get(key) != null) {
                base.remove(key);
            } else if (value instanceof Map && base.get(key) instanceof Map) {
                Map<String, Object> inner =
                        new LinkedHashMap<>(Tree.of(base.get(key)).map());
                overlay(inner, Tree.of(value).map());
                base.put(key, inner);
            } else {
                base.put(key, value);
            }
        });
    }

    private void checkTemplates(RenderRequest.Builder request, Capabilities cluster) {
        // Helm's linter merges the defaults in twice, which brings back what a null has removed. A deploy does not.
        Map<String, Object> values = given.values();
        Map<String, Object> withoutNulls = withoutNulls(values);
        List<WatchedTable> watched = new ArrayList<>();
        UnaryOperator<Map<String, Object>> watch = merged -> {
            watched.add(new WatchedTable(merged));
            return watched.get(0);
        };
        Events advice = findings.asAdvice(prefix, VALUES);
        findings.attempt(
                        Severity.ERROR,
                        prefix,
                        TEMPLATES,
                        () -> ChartRenderer.trial(request.values(withoutNulls).build(), watch, advice))
                .ifPresent(outputs -> {
                    checkOutputs(new TreeMap<>(outputs), cluster);
                    if (chart.missingDependencies().isEmpty() && !isLibrary()) {
                        new UnreadValues(chart, values, watched.get(0)).report(given, findings);
                    }
                });
        if (!withoutNulls.equals(values)) {
            findings.attempt(
                    Severity.ADVICE,
                    prefix,
                    TEMPLATES,
                    () -> ChartRenderer.trial(request.values(values).build(), UnaryOperator.identity(), advice));
        }
    }

    private static Map<String, Object> withoutNulls(Map<String, Object> values) {
        Map<String, Object> kept = new LinkedHashMap<>();
        values.forEach((key, value) -> {
            if (value != null) {
                kept.put(key, value instanceof Map ? withoutNulls(Tree.of(value).map()) : value);
            }
        });
        return kept;
    }

    private void checkOutputs(Map<String, String> outputs, Capabilities cluster) {
        for (ChartFile template : chart.templates()) {
            String name = template.name();
            if (!name.matches("(?s).*\\.(yaml|yml|tpl|txt)")) {
                findings.add(Severity.ERROR, name, 0, "the file extension is not valid; use .yaml, .yml, .tpl or .txt");
            }
            if (name.matches("(?is).*\\.ya?ml")) {
                new ObjectRules(
                                name,
                                template::text,
                                Objects.requireNonNullElse(outputs.remove(prefix + name), ""),
                                Severity.ERROR,
                                findings)
                        .checkTemplate(cluster);
            }
        }
        // Helm's linter does not read the rest, such as what subcharts give, but a deploy would.
        outputs.forEach((name, output) -> {
            if (!name.endsWith("NOTES.txt")) {
                String relative = name.substring(prefix.length());
                new ObjectRules(
                                relative,
                                () -> raw.file(relative).map(ChartFile::text).orElse(""),
                                output,
                                Severity.ADVICE,
                                findings)
                        .checkTemplate(cluster);
            }
        });
    }

    private void checkDependencies() {
        List<String> declared =
                chart.metadata().dependencies().stream().map(Dependency::name).toList();
        String listing = raw.file("requirements.yaml").map(ChartFile::name).orElse(MetadataRules.FILE);
        for (Chart subchart : chart.subcharts()) {
            if (!declared.contains(subchart.name())) {
                findings.add(
                        Severity.ERROR,
                        listing,
                        0,
                        "chart metadata is missing the dependency " + subchart.name() + ", which is in charts/");
            }
        }
        for (Dependency missing : chart.missingDependencies()) {
            List<String> entry = List.of("dependencies", Integer.toString(declared.indexOf(missing.name())));
            int line = raw.file(listing)
                    .map(file -> Yaml.lineOf(file.text(), entry).orElse(0))
                    .orElse(0);
            findings.add(
                    Severity.WARNING, listing, line, "chart directory is missing the dependency " + missing.name());
        }
        StaleDependencies.warnOf(chart, findings.asAdvice(prefix, listing));
    }
}
