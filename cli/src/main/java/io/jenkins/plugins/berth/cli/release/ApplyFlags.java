package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.StorageVariables;
import java.time.Duration;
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

    @Option(
            names = "--stable-for",
            paramLabel = "DURATION",
            description = "Wait, and then require that no container restarts for this long.")
    private Duration stableFor = Duration.ZERO;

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
        OperationOptions.Builder options = method.addTo(operation.options(environment))
                .cleanupOnFailure(cleanupOnFailure)
                .stableFor(stableFor);
        Optional.ofNullable(historyMax)
                .or(() -> StorageVariables.historyMax(environment))
                .ifPresent(options::historyMax);
        return operation.waits() || !stableFor.isZero() ? waiting(options) : options;
    }

    OperationOptions.Builder waiting(OperationOptions.Builder options) {
        return options.waitFor(waitForJobs ? OperationOptions.Wait.READY_AND_JOBS : OperationOptions.Wait.READY);
    }
}
