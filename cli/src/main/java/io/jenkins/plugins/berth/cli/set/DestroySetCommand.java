package io.jenkins.plugins.berth.cli.set;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.cli.release.TurnFlags;
import io.jenkins.plugins.berth.engine.set.ReleaseSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code berth set destroy}. */
@Command(name = "destroy", description = "Uninstall the releases, each before those that it needs.")
final class DestroySetCommand extends HelmfileCommand {
    @Mixin
    private OutputOptions output;

    @Mixin
    private TurnFlags turn;

    @Override
    protected int run() {
        ReleaseSet set = read(request().options(turn.options(environment()).build()));
        return report(output, () -> set.destroy(this::connection));
    }
}
