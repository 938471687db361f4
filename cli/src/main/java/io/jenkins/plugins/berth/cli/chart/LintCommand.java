package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.cli.OutputFiles;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.lint.ChartLinter;
import io.jenkins.plugins.berth.engine.chart.lint.Finding;
import io.jenkins.plugins.berth.engine.chart.lint.Finding.Severity;
import io.jenkins.plugins.berth.engine.chart.lint.LintReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth lint}. */
@Command(description = "Check charts for faults.", customSynopsis = "berth lint PATH... [flags]", sortOptions = false)
final class LintCommand extends BerthCommand {
    @Parameters(paramLabel = "PATH", description = "A chart's folder or archive. Default: the working directory.")
    private List<Path> charts = new ArrayList<>();

    @Option(names = "--strict", description = "Fail on Helm's warnings too.")
    private boolean strict;

    @Option(names = "--quiet", description = "Print only warnings and errors.")
    private boolean quiet;

    @Option(names = "--with-subcharts", description = "Also lint each chart in charts/.")
    private boolean withSubcharts;

    @Option(
            names = "--kube-version",
            paramLabel = "VERSION",
            description = "The Kubernetes version that templates see, and that APIs are checked for.")
    private String kubeVersion = "";

    @Option(names = "--skip-schema-validation", description = "Do not check the values against values.schema.json.")
    private boolean skipSchemaValidation;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the findings as JUnit XML.")
    private @Nullable Path junit;

    @Mixin
    private ValuesOptions valuesOptions;

    @Mixin
    private ClusterOptions clusterOptions;

    @Mixin
    private HelmFileOptions files;

    @Override
    protected int run() {
        List<Path> paths = new ArrayList<>(charts.isEmpty() ? List.of(Path.of(".")) : charts);
        if (withSubcharts) {
            List.copyOf(paths).forEach(chart -> paths.addAll(ChartLinter.subchartsOf(chart)));
        }
        List<LintReport> reports = new ChartLinter(valuesOptions.load(in(), files.over(environment()), events()))
                .namespace(clusterOptions.namespace(environment()))
                .kubeVersion(kubeVersion)
                .skipSchemaValidation(skipSchemaValidation)
                .strict(strict)
                .lint(paths);
        boolean printed = false;
        for (LintReport report : reports) {
            List<Finding> shown = report.findings().stream()
                    .filter(finding -> !quiet || finding.severity() != Severity.INFO)
                    .toList();
            if (!quiet || !shown.isEmpty()) {
                out().println("==> Linting " + report.chart());
                shown.forEach(out()::println);
                out().println();
                printed = true;
            }
        }
        if (junit != null) {
            OutputFiles.write(junit, LintReport.toJUnitXml(reports));
        }
        long failed = reports.stream().filter(LintReport::failed).count();
        String summary = reports.size() + " chart(s) linted, " + failed + " chart(s) failed";
        if (failed > 0) {
            out().flush();
            throw new BerthException(summary);
        }
        if (printed) {
            out().println(summary);
        }
        return 0;
    }
}
