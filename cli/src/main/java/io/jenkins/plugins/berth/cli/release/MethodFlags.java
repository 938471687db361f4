package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import picocli.CommandLine.Option;

/** How objects are written, for the commands that apply them or plan to. */
final class MethodFlags {
    @Option(names = "--force-conflicts", description = "Take over fields that others manage.")
    private boolean forceConflicts;

    @Option(
            names = {"--force-replace", "--force"},
            description = "Overwrite each object whole. Not with server-side apply.")
    private boolean forceReplace;

    @Option(
            names = "--server-side",
            arity = "0..1",
            paramLabel = "CHOICE",
            parameterConsumer = ServerSideValue.class,
            description =
                    "true applies on the server, false merges as Helm 3 does, and auto (the default) goes on as the release has.")
    private OperationOptions.ServerSide serverSide = OperationOptions.ServerSide.AUTO;

    OperationOptions.Builder addTo(OperationOptions.Builder options) {
        if (forceConflicts && forceReplace) {
            throw new BerthException("give --force-conflicts or --force-replace, not both");
        }
        return options.forceConflicts(forceConflicts).forceReplace(forceReplace).serverSide(serverSide);
    }
}
