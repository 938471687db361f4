package io.jenkins.plugins.berth.cli.release;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code berth diff}. */
@Command(description = "Compare two revisions of a release.", customSynopsis = "berth diff NAME FROM TO [flags]")
final class DiffCommand extends ReleaseCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "The release.")
    private String name = "";

    @Parameters(index = "1", paramLabel = "FROM", description = "A revision.")
    private int from;

    @Parameters(index = "2", paramLabel = "TO", description = "Another revision.")
    private int to;

    @Mixin
    private DiffOutput output;

    @Override
    int execute() {
        return output.print(out(), releases().diff(release(name), from, to));
    }
}
