package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.Provenance;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How long an operation may take, and how it takes its turn on a release. The engine has the defaults. */
public final class TurnFlags {
    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            description = "The limit for each hook and each wait. Default: 5m.")
    private @Nullable Duration timeout;

    @Option(
            names = "--grace-period",
            paramLabel = "DURATION",
            description =
                    "Fail a wait once a bad image, crash loop or missing Secret has lasted this long. Default: the timeout.")
    private @Nullable Duration gracePeriod;

    @Option(
            names = "--lock-timeout",
            paramLabel = "DURATION",
            description = "How long to queue behind others on this release. Default: 30m.")
    private @Nullable Duration lockTimeout;

    @Option(
            names = "--take-over-after",
            paramLabel = "DURATION",
            description = "The age at which a revision that Helm left pending counts as abandoned. Default: 30m.")
    private @Nullable Duration takeOverAfter;

    @Option(names = "--take-over", description = "Count such a revision as abandoned now.")
    private boolean takeOver;

    public OperationOptions.Builder options(Map<String, String> environment) {
        OperationOptions.Builder options = OperationOptions.builder().provenance(provenance(environment));
        Optional.ofNullable(timeout).ifPresent(options::timeout);
        Optional.ofNullable(gracePeriod).ifPresent(options::gracePeriod);
        Optional.ofNullable(lockTimeout).ifPresent(options::lockTimeout);
        Optional.ofNullable(takeOver ? Duration.ZERO : takeOverAfter).ifPresent(options::takeOverAfter);
        return options;
    }

    /** In a shell step of Jenkins, these variables name the build. */
    private static Provenance provenance(Map<String, String> environment) {
        String job = environment.getOrDefault("JOB_NAME", "");
        String number = environment.getOrDefault("BUILD_NUMBER", "");
        return new Provenance(
                environment.getOrDefault("USER", System.getProperty("user.name", "")),
                job.isEmpty() || number.isEmpty() ? job : job + " #" + number,
                environment.getOrDefault("BUILD_URL", ""),
                environment.getOrDefault("GIT_COMMIT", ""));
    }
}
