package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of the commands that make a revision: install, upgrade and rollback. */
final class ApplyFlags {
    @Mixin
    private OperationFlags operation;

    @Option(names = "--wait-for-jobs", description = "When waiting, also wait until the release's Jobs have completed.")
    private boolean waitForJobs;

    @Mixin
    private MethodFlags method;

    @Option(names = "--cleanup-on-fail", description = "After a failure, delete the objects that this revision added.")
    private boolean cleanupOnFailure;

    @Option(
            names = "--history-max",
            paramLabel = "COUNT",
            description = "The revisions to keep, or 0 for all (HELM_MAX_HISTORY). Default: 10.")
    private @Nullable Integer historyMax;

    OperationOptions.DryRun dryRun() {
        return operation.dryRun();
    }

    OperationOptions.Builder options(Map<String, String> environment) {
        OperationOptions.Builder options =
                method.addTo(operation.options(environment)).cleanupOnFailure(cleanupOnFailure);
        historyMax(environment).ifPresent(options::historyMax);
        return operation.waits() ? waiting(options) : options;
    }

    OperationOptions.Builder waiting(OperationOptions.Builder options) {
        return options.waitFor(waitForJobs ? OperationOptions.Wait.READY_AND_JOBS : OperationOptions.Wait.READY);
    }

    private Optional<Integer> historyMax(Map<String, String> environment) {
        String variable = environment.getOrDefault("HELM_MAX_HISTORY", "");
        if (historyMax != null || variable.isEmpty()) {
            return Optional.ofNullable(historyMax);
        }
        if (!variable.matches("\\d{1,9}")) {
            throw new BerthException("HELM_MAX_HISTORY must be a number, not \"" + variable + "\"");
        }
        return Optional.of(Integer.parseInt(variable));
    }
}
