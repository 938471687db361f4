package io.jenkins.plugins.berth.engine.chart.lint;

import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFile;
import io.jenkins.plugins.berth.engine.chart.RawChart;
import io.jenkins.plugins.berth.engine.chart.RenderRequest;
import io.jenkins.plugins.berth.engine.chart.lint.Finding.Severity;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Lints charts, with the verdicts of {@code helm lint}. Set the options first; then any number of threads may lint. */
public final class ChartLinter {
    private final LoadedValues values;
    private String namespace = "default";
    private Capabilities capabilities = Capabilities.DEFAULT;
    private boolean skipSchemaValidation;
    private Severity failing = Severity.ERROR;
    private BiFunction<Path, Chart, Chart> completion = (path, chart) -> chart;

    /** The values go over those of every chart. */
    public ChartLinter(LoadedValues values) {
        this.values = values;
    }

    public ChartLinter namespace(String namespace) {
        this.namespace = namespace;
        return this;
    }

    /** What templates see, and what APIs are held against. Empty means the version that Helm assumes. */
    public ChartLinter kubeVersion(String version) {
        capabilities = version.isEmpty() ? Capabilities.DEFAULT : Capabilities.DEFAULT.withKubeVersion(version);
        return this;
    }

    public ChartLinter skipSchemaValidation(boolean skip) {
        skipSchemaValidation = skip;
        return this;
    }

    /** Lets Helm's warnings fail a chart. Advice still does not. */
    public ChartLinter strict(boolean strict) {
        failing = strict ? Severity.WARNING : Severity.ERROR;
        return this;
    }

    /** Loads a chart that lacks dependencies in another way, which supplies them. Helm only warns of those. */
    public ChartLinter completing(Function<Path, Chart> loader) {
        completion = (path, chart) -> chart.missingDependencies().isEmpty() ? chart : loader.apply(path);
        return this;
    }

    /** The folders and archives of charts below a chart's charts/ folder, at any depth. */
    public static List<Path> subchartsOf(Path chart) {
        List<Path> found = new ArrayList<>();
        for (Path entry : WholeFiles.list(chart.resolve("charts"))) {
            if (entry.toString().matches(".*\\.(tgz|tar\\.gz)")) {
                found.add(entry);
            } else if (Files.exists(entry.resolve(MetadataRules.FILE)) && !Files.isSymbolicLink(entry)) {
                found.add(entry);
                found.addAll(subchartsOf(entry));
            }
        }
        return found;
    }

    /** Lints on all processors, and reports in the order given. */
    public List<LintReport> lint(List<Path> charts) {
        ExecutorService threads =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            List<LintReport> reports = new ArrayList<>();
            for (Future<LintReport> report : charts.stream()
                    .map(chart -> threads.submit(() -> lint(chart)))
                    .toList()) {
                reports.add(report.get());
            }
            return reports;
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    /** Whatever is wrong with the chart, its absence included, is a finding. */
    public LintReport lint(Path path) {
        Findings findings = new Findings();
        findings.attempt(Severity.ERROR, path + "/", MetadataRules.FILE, () -> RawChart.read(path))
                .ifPresent(raw -> {
                    raw.file(MetadataRules.FILE).map(ChartFile::text).ifPresent(text -> findings.attempt(
                                    Severity.ERROR,
                                    "",
                                    MetadataRules.FILE,
                                    () -> Yaml.readMap(text, MetadataRules.FILE))
                            .ifPresent(metadata -> new MetadataRules(text, metadata, findings).check()));
                    findings.attempt(
                                    Severity.ERROR,
                                    raw.prefix(),
                                    MetadataRules.FILE,
                                    () -> completion.apply(path, raw.assemble()))
                            .ifPresent(chart -> new ChartRules(path, raw, chart, values, findings)
                                    .check(
                                            RenderRequest.of("test-release", chart)
                                                    .namespace(namespace)
                                                    .capabilities(capabilities)
                                                    .origins(values),
                                            capabilities,
                                            skipSchemaValidation));
                });
        return new LintReport(path.toString(), findings.all(), failing);
    }
}
