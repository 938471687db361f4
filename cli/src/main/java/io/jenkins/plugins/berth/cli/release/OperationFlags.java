package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.chart.OnlyAttachedValue;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.OperationOptions.DryRun;
import io.jenkins.plugins.berth.engine.release.OperationOptions.Wait;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that changes a release. */
final class OperationFlags {
    @Mixin
    private TurnFlags turn;

    @Option(
            names = "--wait",
            arity = "0..1",
            fallbackValue = "watcher",
            preprocessor = OnlyAttachedValue.class,
            paramLabel = "STRATEGY",
            description =
                    "Wait until the objects are ready, or gone. Helm's watcher and legacy mean the same; hookOnly is the default.")
    private String waitStrategy = "hookOnly";

    @Option(
            names = "--dry-run",
            arity = "0..1",
            fallbackValue = "client",
            preprocessor = OnlyAttachedValue.class,
            paramLabel = "WHERE",
            description = "Change nothing: client only renders, server also has the cluster check the objects.")
    private String dryRun = "none";

    @Option(names = "--no-hooks", description = "Run no hooks.")
    private boolean noHooks;

    @Option(names = "--description", paramLabel = "TEXT", description = "A description for the history.")
    private String description = "";

    OperationOptions.Builder options(Map<String, String> environment) {
        return turn.options(environment)
                .waitFor(waits() ? Wait.READY : Wait.HOOKS_ONLY)
                .dryRun(dryRun())
                .hooks(!noHooks)
                .description(description);
    }

    boolean waits() {
        return switch (waitStrategy) {
            case "watcher", "legacy", "true" -> true;
            case "hookOnly", "false" -> false;
            default ->
                throw new BerthException("--wait must be watcher, legacy or hookOnly, not \"" + waitStrategy + "\"");
        };
    }

    DryRun dryRun() {
        return switch (dryRun) {
            case "none", "false" -> DryRun.NONE;
            case "client", "true" -> DryRun.CLIENT;
            case "server" -> DryRun.SERVER;
            default -> throw new BerthException("--dry-run must be none, client or server, not \"" + dryRun + "\"");
        };
    }
}
