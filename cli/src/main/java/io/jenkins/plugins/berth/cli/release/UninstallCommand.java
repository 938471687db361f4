package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.UninstallRequest;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth uninstall}. */
@Command(description = "Remove releases and their objects.", customSynopsis = "berth uninstall NAME... [flags]")
final class UninstallCommand extends ReleaseCommand {
    @Parameters(arity = "1..*", paramLabel = "NAME", description = "The releases, which go one after another.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private OperationFlags operation;

    @Option(
            names = "--cascade",
            paramLabel = "POLICY",
            description = "How dependents go: background (the default), foreground or orphan.")
    private UninstallRequest.Cascade cascade = UninstallRequest.Cascade.BACKGROUND;

    @Option(names = "--keep-history", description = "Keep the revisions, so that a rollback is possible.")
    private boolean keepHistory;

    @Option(names = "--ignore-not-found", description = "Succeed if there is no such release.")
    private boolean ignoreNotFound;

    @Override
    int execute() {
        // A mistyped name is refused before the first release goes.
        for (ReleaseId release : names.stream().map(this::release).toList()) {
            report(releases()
                    .uninstall(UninstallRequest.builder(release)
                            .options(operation.options(environment()).build())
                            .cascade(cascade)
                            .keepHistory(keepHistory)
                            .ignoreNotFound(ignoreNotFound)
                            .build()));
        }
        return 0;
    }

    private void report(Deployment removal) {
        if (!removal.kept().isEmpty()) {
            out().println("These resources were kept due to the resource policy:");
            removal.kept().forEach(object -> out().println("[" + object.kind() + "] " + object.name()));
            out().println();
        }
        String verb =
                removal.outcome() == Deployment.Outcome.DRY_RUN ? "would be uninstalled (dry run)" : "uninstalled";
        out().println("release \"" + removal.release().name() + "\" " + verb);
        out().flush();
    }
}
