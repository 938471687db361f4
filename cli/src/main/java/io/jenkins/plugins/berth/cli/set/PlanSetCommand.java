package io.jenkins.plugins.berth.cli.set;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.engine.set.SetReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code berth set plan}. */
@Command(name = "plan", aliases = "diff", description = "Show what apply would change in the clusters.")
final class PlanSetCommand extends HelmfileCommand {
    private static final int CHANGES_FOUND = 2;

    @Mixin
    private OutputOptions output;

    @Option(
            names = {"--exit-code", "--detailed-exitcode"},
            description = "Exit with 2 if there are changes, and with 0 if there are none.")
    private boolean exitCode;

    @Override
    protected int run() {
        SetReport plan = read(request()).plan(this::connection);
        output.print(
                out(),
                () -> plan.planText() + "PLAN: " + plan.summary() + "\nTOKEN: " + plan.token() + "\n",
                plan::data);
        return exitCode && plan.hasChanges() ? CHANGES_FOUND : 0;
    }
}
