package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Which states {@code list} shows; without any of these flags, all. */
final class StatusFlags {
    @Option(names = "--deployed", description = "Show deployed releases.")
    private boolean deployed;

    @Option(names = "--failed", description = "Show failed releases.")
    private boolean failed;

    @Option(names = "--pending", description = "Show releases that are being installed, upgraded or rolled back.")
    private boolean pending;

    @Option(names = "--superseded", description = "Show superseded revisions.")
    private boolean superseded;

    @Option(names = "--uninstalled", description = "Show releases that were uninstalled with --keep-history.")
    private boolean uninstalled;

    @Option(names = "--uninstalling", description = "Show releases that are being uninstalled.")
    private boolean uninstalling;

    /** Helm 3's. */
    @Option(
            names = {"-a", "--all"},
            hidden = true)
    private boolean all;

    Set<RevisionStatus> chosen() {
        return Stream.of(RevisionStatus.values())
                .filter(status -> !all && isChosen(status))
                .collect(Collectors.toSet());
    }

    private boolean isChosen(RevisionStatus status) {
        return switch (status) {
            case DEPLOYED -> deployed;
            case FAILED -> failed;
            case PENDING_INSTALL, PENDING_UPGRADE, PENDING_ROLLBACK -> pending;
            case SUPERSEDED -> superseded;
            case UNINSTALLED -> uninstalled;
            case UNINSTALLING -> uninstalling;
            case UNKNOWN -> false;
        };
    }
}
