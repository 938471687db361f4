package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth plan}. */
@Command(
        description = "Show what upgrade --install would change in the cluster.",
        customSynopsis = "berth plan NAME CHART [flags]")
final class PlanCommand extends ChartCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "The release.")
    private String name = "";

    @Parameters(index = "1", paramLabel = "CHART", description = "A folder, archive, URL or repository reference.")
    private String reference = "";

    @Mixin
    private ReuseFlags reuse;

    @Mixin
    private DiffOutput output;

    @Mixin
    private MethodFlags method;

    @Option(names = "--no-hooks", description = "Plan to run no hooks.")
    private boolean noHooks;

    @Override
    int execute() {
        DeployRequest request = request(release(name))
                .previousValues(reuse.choice())
                .installIfMissing(true)
                .options(
                        method.addTo(OperationOptions.builder()).hooks(!noHooks).build())
                .build();
        Chart chart = chart(reference);
        ReleasePlan plan = releases().plan(chart, request);
        return output.print(out(), plan);
    }
}
