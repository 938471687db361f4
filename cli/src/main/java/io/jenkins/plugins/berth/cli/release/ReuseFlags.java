package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.release.DeployRequest.PreviousValues;
import picocli.CommandLine.Option;

/** What an upgrade does with the earlier values. If several flags are given, they rank as in Helm. */
final class ReuseFlags {
    @Option(names = "--reset-values", description = "Forget the earlier values.")
    private boolean reset;

    @Option(
            names = "--reuse-values",
            description = "Start from the earlier values, the earlier chart's defaults included.")
    private boolean reuse;

    @Option(
            names = "--reset-then-reuse-values",
            description = "Start from the new chart's defaults and the values given earlier.")
    private boolean resetThenReuse;

    PreviousValues choice() {
        if (reset) {
            return PreviousValues.RESET;
        }
        if (reuse) {
            return PreviousValues.REUSE;
        }
        return resetThenReuse ? PreviousValues.RESET_THEN_REUSE : PreviousValues.KEEP_IF_NONE_GIVEN;
    }
}
