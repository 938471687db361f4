package io.jenkins.plugins.berth.cli.set;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.cli.release.TurnFlags;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.set.ReleaseSet;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code berth set apply}. */
@Command(name = "apply", description = "Check every release, then deploy those that would change.")
final class ApplySetCommand extends HelmfileCommand {
    @Mixin
    private OutputOptions output;

    @Mixin
    private TurnFlags turn;

    @Option(
            names = "--plan",
            paramLabel = "TOKEN",
            description = "Apply only what the plan with this token showed, or refuse.")
    private String token = "";

    @Option(names = "--rollback-on-failure", description = "Wait for each release, and undo all changes if one fails.")
    private boolean rollbackOnFailure;

    @Option(names = "--wait", description = "Wait for each release to be ready, whatever the files say.")
    private boolean waits;

    @Option(
            names = "--stable-for",
            paramLabel = "DURATION",
            description = "Wait for each release, and then require that no container restarts for this long.")
    private Duration stableFor = Duration.ZERO;

    @Override
    protected int run() {
        OperationOptions options = turn.options(environment())
                .stableFor(stableFor)
                .waitFor(waits ? OperationOptions.Wait.READY : OperationOptions.Wait.HOOKS_ONLY)
                .build();
        ReleaseSet set = read(request().options(options).planToken(token).rollbackOnFailure(rollbackOnFailure));
        return report(output, () -> set.apply(this::connection));
    }
}
