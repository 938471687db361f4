package io.jenkins.plugins.berth.cli.release;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code berth drift}. */
@Command(description = "Show how the cluster has departed from a release.", customSynopsis = "berth drift NAME [flags]")
final class DriftCommand extends ReleaseCommand {
    @Parameters(paramLabel = "NAME", description = "The release.")
    private String name = "";

    @Mixin
    private DiffOutput output;

    @Override
    int execute() {
        return output.print(out(), releases().drift(release(name)));
    }
}
