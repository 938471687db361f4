package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.release.ListRequest;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleaseNotFoundException;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth drift}. */
@Command(
        description = "Show how the cluster has departed from a release, or from each.",
        customSynopsis = "berth drift [NAME | -A] [flags]")
final class DriftCommand extends ReleaseCommand {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "The release. Without it, all in the namespace.")
    private String name = "";

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Check every release of the cluster.")
    private boolean allNamespaces;

    @Mixin
    private DiffOutput output;

    @Override
    int execute() {
        if (name.isEmpty()) {
            return checkEach(allNamespaces ? ListRequest.inAllNamespaces() : ListRequest.inNamespace(namespace()));
        }
        if (allNamespaces) {
            throw new BerthException("give a release's name or -A, not both");
        }
        return output.print(out(), releases().drift(release(name)));
    }

    /** A release that cannot be checked hides none of the others, but must not pass for one without drift. */
    private int checkEach(ListRequest.Builder scope) {
        Map<ReleaseId, ReleaseDiff> drifts = new LinkedHashMap<>();
        boolean incomplete = false;
        for (Revision latest : releases().list(scope.build()).releases()) {
            try {
                if (latest.status() != RevisionStatus.UNINSTALLED) {
                    drifts.put(latest.release(), releases().drift(latest.release()));
                }
            } catch (CancelledException | UnreachableException e) {
                throw e;
            } catch (ReleaseNotFoundException e) {
                events().progress("Release " + latest.release() + " was uninstalled meanwhile");
            } catch (BerthException e) {
                events().progress("Error: cannot check release " + latest.release() + ": " + e.getMessage());
                incomplete = true;
            }
        }
        int status = output.print(out(), drifts);
        return incomplete ? 1 : status;
    }
}
