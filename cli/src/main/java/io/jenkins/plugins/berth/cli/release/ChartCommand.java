package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.chart.ChartOptions;
import io.jenkins.plugins.berth.cli.chart.ValuesOptions;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that takes a chart and values: install, upgrade and plan. */
abstract class ChartCommand extends ReleaseCommand {
    @Mixin
    private ChartOptions chartOptions;

    @Mixin
    private ValuesOptions valuesOptions;

    @Option(names = "--create-namespace", description = "Create the namespace for an install if it is missing.")
    private boolean createNamespace;

    @Option(
            names = "--take-ownership",
            description = "Adopt objects that exist and belong to another release or to none.")
    private boolean takeOwnership;

    @Option(
            names = "--crds",
            paramLabel = "POLICY",
            description =
                    "What to do with the chart's crds/: create, update or skip. By default only an install creates them.")
    private DeployRequest.Crds crds = DeployRequest.Crds.CREATE_ON_INSTALL;

    @Option(names = "--skip-crds", description = "The same as --crds=skip.")
    private boolean skipCrds;

    @Option(names = "--skip-schema-validation", description = "Do not check the values against the chart's schema.")
    private boolean skipSchemaValidation;

    @Option(names = "--render-subchart-notes", description = "Add the notes of subcharts to the chart's own.")
    private boolean subchartNotes;

    @Option(
            names = {"-l", "--labels"},
            split = ",",
            paramLabel = "KEY=VALUE",
            description = "Labels for the release's record. In an upgrade, the value null removes one.")
    private Map<String, String> labels = new LinkedHashMap<>();

    @Option(
            names = {"--post-renderer", "--post-renderer-args"},
            hidden = true)
    private String postRenderer = "";

    @Option(names = "--enable-dns", hidden = true)
    private boolean enableDns;

    /** The server checks the objects; the client never does. */
    @Option(names = "--disable-openapi-validation", hidden = true)
    @SuppressWarnings("unused")
    private boolean skipFieldValidation;

    final Chart chart(String reference) {
        if (!postRenderer.isEmpty()) {
            throw new BerthException("--post-renderer is not supported: Berth runs no Helm plugins");
        }
        if (enableDns) {
            throw new BerthException("--enable-dns is not supported: templates cannot reach the network");
        }
        return chartOptions.load(reference, environment(), events());
    }

    final DeployRequest.Builder request(ReleaseId release) {
        LoadedValues values = valuesOptions.load(in(), environment(), events());
        return DeployRequest.builder(release)
                .values(values.values())
                .origins(values)
                .createNamespace(createNamespace)
                .takeOwnership(takeOwnership)
                .crds(skipCrds ? DeployRequest.Crds.SKIP : crds)
                .skipSchemaValidation(skipSchemaValidation)
                .subchartNotes(subchartNotes)
                .labels(labels);
    }
}
