package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.chart.ChartOptions;
import io.jenkins.plugins.berth.cli.chart.PostRenderOptions;
import io.jenkins.plugins.berth.cli.chart.ValuesOptions;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that takes a chart and values: install, upgrade and plan. */
abstract class ChartCommand extends ReleaseCommand {
    @Mixin
    private ChartOptions chartOptions;

    @Mixin
    private ValuesOptions valuesOptions;

    @Mixin
    private OwnershipFlags ownership;

    @Mixin
    private PostRenderOptions postRender;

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

    @Option(names = "--enable-dns", hidden = true)
    private boolean enableDns;

    /** The server checks the objects; the client never does. */
    @Option(names = "--disable-openapi-validation", hidden = true)
    @SuppressWarnings("unused")
    private boolean skipFieldValidation;

    final Chart chart(String reference) {
        if (enableDns) {
            throw new BerthException("--enable-dns is not supported: templates cannot reach the network");
        }
        return postRender.applyTo(chartOptions.load(reference, environment(), events()), programs());
    }

    final DeployRequest.Builder request(ReleaseId release) {
        LoadedValues values = valuesOptions.load(in(), environment(), events());
        return ownership
                .request(release, values)
                .crds(skipCrds ? DeployRequest.Crds.SKIP : crds)
                .skipSchemaValidation(skipSchemaValidation)
                .subchartNotes(subchartNotes);
    }
}
