package io.jenkins.plugins.berth.jenkins.history;

import hudson.model.Run;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.JobHistory;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Operation;
import io.jenkins.plugins.berth.engine.release.history.Report;
import io.jenkins.plugins.berth.engine.release.history.Target;
import io.jenkins.plugins.berth.engine.release.history.live.Drift;
import io.jenkins.plugins.berth.engine.release.history.live.Sighting;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Where steps hand in what they did, for the build's page and the release history. */
@Restricted(NoExternalUse.class)
public final class DeploymentRecords {
    private final Run<?, ?> build;
    private final Operation operation;
    private final boolean ofMember;

    /**
     * For one operation of a build. Each method gives the address of its page, relative to Jenkins' root.
     *
     * @param operationId a later record with the same id replaces this one
     * @param environment as the step named it, or empty
     */
    public DeploymentRecords(
            Run<?, ?> build, String operationId, ClusterChoice cluster, Provenance by, String environment) {
        this(
                build,
                new Operation(
                        Entry.Source.build(build.getNumber(), operationId),
                        Histories.referenceTo(cluster),
                        by,
                        Instant.now(),
                        environment),
                false);
    }

    private DeploymentRecords(Run<?, ?> build, Operation operation, boolean ofMember) {
        this.build = build;
        this.operation = operation;
        this.ofMember = ofMember;
    }

    /** For a member of a set, which the build's page links from the set's graph alone. */
    public DeploymentRecords ofMember() {
        return new DeploymentRecords(build, operation, true);
    }

    /** For an operation that is recorded some time after it ended. */
    public DeploymentRecords endedAt(Instant time) {
        return new DeploymentRecords(build, operation.endedAt(time), ofMember);
    }

    /** With what the cluster had right after the operation, if that is known. */
    public String add(Deployment deployment, Optional<Sighting> after) throws IOException {
        return attach(
                after.isPresent()
                        ? history().record(operation, deployment, after.get())
                        : history().record(operation, deployment));
    }

    public String add(ReleasePlan plan) throws IOException {
        return attach(history().record(operation, plan));
    }

    /** For a step that failed before the engine had a result. The cause must be masked. */
    public String addRefusal(ReleaseId release, Deployment.Action action, String cause) throws IOException {
        return attach(history().recordRefusal(operation, release, action, cause));
    }

    public String addFailedPlan(ReleaseId release, String cause) throws IOException {
        return attach(history().recordFailedPlan(operation, release, cause));
    }

    /** Keeps what a check found, for the board. It gives the address of the release's last drift. */
    public String add(Drift drift) throws IOException {
        Target target = new Target(operation.cluster(), drift.release());
        history().record(target, operation.environment(), drift);
        return addressOf(target) + "last-drift";
    }

    /** For a release that a set had no need to change. It gives the release's address, or nothing if there is none. */
    public String addUnchanged(ReleaseId release, Sighting now) throws IOException {
        history().recordUnchanged(operation, release, now);
        return now.revisions().isEmpty() ? "" : addressOf(new Target(operation.cluster(), release));
    }

    /** See {@link JobHistory#settleRefusalsOf}. */
    public void settleRefusalsOf(String name) throws IOException {
        history().settleRefusalsOf(name, operation.time());
    }

    /**
     * Records an operation, however it ended.
     *
     * @param operationId a later record with the same id replaces this one
     * @return the address of its page, relative to Jenkins' root
     */
    public static String add(
            Run<?, ?> build, String operationId, ClusterChoice cluster, Deployment deployment, Provenance by)
            throws IOException {
        return new DeploymentRecords(build, operationId, cluster, by, "").add(deployment, Optional.empty());
    }

    /** Records a plan, which has a page but is no part of the history. */
    public static String add(
            Run<?, ?> build, String operationId, ClusterChoice cluster, ReleasePlan plan, Provenance by)
            throws IOException {
        return new DeploymentRecords(build, operationId, cluster, by, "").add(plan);
    }

    private String addressOf(Target target) {
        return build.getParent().getUrl() + JobView.RELEASES + "/" + target.key() + "/";
    }

    private JobHistory history() {
        return Histories.of(build.getParent());
    }

    private String attach(Report report) throws IOException {
        return new DeploymentAction(report, ofMember).attachTo(build);
    }
}
