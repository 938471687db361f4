package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.release.ReleaseRecord;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that shows something of one revision. */
abstract class RevisionCommand extends ReleaseCommand {
    @Parameters(paramLabel = "NAME", description = "The release.")
    private String name = "";

    @Option(names = "--revision", paramLabel = "NUMBER", description = "The revision. Default: the latest.")
    private int revision;

    abstract void show(ReleaseRecord record);

    @Override
    final int execute() {
        show(releases().get(release(name), revision));
        return 0;
    }
}
