package io.jenkins.plugins.berth.jenkins.part;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.DeploymentException;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.SecretTexts;
import io.jenkins.plugins.berth.engine.release.history.live.Sighting;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.cluster.HelmVariables;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.history.DeploymentRecords;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Hands what a step did, or failed to do, to the history, and links its page in the log. */
@Restricted(NoExternalUse.class)
public final class OperationRecords {
    /** All that a step does. */
    public interface Attempt {
        StepResult run() throws IOException, InterruptedException;
    }

    /** Records something, and gives the address of its page. */
    public interface Recording {
        String page(DeploymentRecords records) throws IOException;
    }

    private OperationRecords() {}

    public static DeploymentRecords of(Build build) {
        return new DeploymentRecords(
                build.run(),
                build.operationId(),
                ReleasePlace.choice(build),
                Operations.provenance(build),
                build.get(ReleaseArguments.ENVIRONMENT));
    }

    /** Gives a row and a page to a failure that comes before the engine has a result, such as a missing values file. */
    public static StepResult recordingRefusal(Build build, Deployment.Action action, Attempt attempt)
            throws IOException, InterruptedException {
        try {
            return attempt.run();
        } catch (DeploymentException | CancelledException recorded) {
            throw recorded;
        } catch (BerthException e) {
            ReleaseId release = releaseOf(build);
            String cause = causeOf(e, build);
            record(
                    build,
                    records -> build.get(OperationArguments.DRY_RUN)
                            ? records.addFailedPlan(release, cause)
                            : records.addRefusal(release, action, cause));
            throw e;
        }
    }

    /** Gives a page to a plan that fails. */
    public static StepResult recordingFailedPlan(Build build, Attempt attempt)
            throws IOException, InterruptedException {
        try {
            return attempt.run();
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            ReleaseId release = releaseOf(build);
            record(build, records -> records.addFailedPlan(release, causeOf(e, build)));
            throw e;
        }
    }

    /** With the revisions that the cluster now keeps, and what the new ones hold. */
    static void addFailure(Build build, Deployment deployment) throws InterruptedException {
        SightedOperation.Result result = new SightedOperation.Result(deployment, null, "");
        try {
            if (deployment.revision() != null && !build.get(OperationArguments.DRY_RUN)) {
                result = build.onAgent(new SightedOperation.Look(deployment, connection(build), build.boundSecrets()));
            }
        } catch (IOException | BerthException e) {
            result = new SightedOperation.Result(deployment, null, String.valueOf(e.getMessage()));
        } finally {
            add(build, result);
        }
    }

    static void add(Build build, SightedOperation.Result result) {
        if (!result.blindness().isEmpty()) {
            build.warn("the history will lack the revision's values: " + result.blindness());
        }
        add(build, result.deployment(), Optional.ofNullable(result.after()));
    }

    static void add(Build build, Deployment deployment, Optional<Sighting> after) {
        boolean failedTrial =
                build.get(OperationArguments.DRY_RUN) && !deployment.cause().isEmpty();
        record(
                build,
                records -> failedTrial
                        ? records.addFailedPlan(deployment.release(), deployment.cause())
                        : records.add(deployment, after));
    }

    /** The cluster may have changed by now, so a record that cannot be written must not change the step's outcome. */
    public static void record(Build build, Recording recording) {
        try {
            Reports.link(recording.page(of(build)), build.listener());
        } catch (IOException | BerthException e) {
            build.warn("the deployment could not be recorded: " + e.getMessage());
        }
    }

    static Connection connection(Build build) throws IOException {
        return ClusterArguments.choice(build).connectionFor(build, new HelmVariables(build));
    }

    private static ReleaseId releaseOf(Build build) throws InterruptedException {
        String namespace = Stream.of(
                        new HelmVariables(build).honoured().getOrDefault(HelmVariables.NAMESPACE, ""),
                        build.get(ClusterArguments.NAMESPACE),
                        ClusterArguments.choice(build).namedNamespace())
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
        return new ReleaseId(
                namespace.isEmpty() ? namespaceOfKubeconfig(build) : namespace, build.get(ReleaseArguments.NAME));
    }

    private static String namespaceOfKubeconfig(Build build) throws InterruptedException {
        try {
            return build.onAgent(new FindDestination(connection(build))).namespace();
        } catch (IOException | BerthException e) {
            // The credentials may be the very thing that is wrong.
            return "default";
        }
    }

    /** Worded for the step's user, and masked. */
    public static String causeOf(BerthException failure, Build build) {
        return SecretTexts.of(build.boundSecrets()).mask(build.arguments().word(failure.failure()));
    }
}
