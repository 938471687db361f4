package io.jenkins.plugins.berth.jenkins.history;

import hudson.model.Run;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.Operation;
import io.jenkins.plugins.berth.engine.release.history.Report;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import java.io.IOException;
import java.time.Instant;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Where steps hand in what they did, for the build's page and the release history. */
@Restricted(NoExternalUse.class)
public final class DeploymentRecords {
    private DeploymentRecords() {}

    /**
     * Records an operation, however it ended.
     *
     * @param operationId a later record with the same id replaces this one
     * @return the address of its page, relative to Jenkins' root
     */
    public static String add(
            Run<?, ?> build, String operationId, ClusterChoice cluster, Deployment deployment, Provenance by)
            throws IOException {
        return attach(
                build, Histories.of(build.getParent()).record(operation(build, operationId, cluster, by), deployment));
    }

    /** Records a plan, which has a page but is no part of the history. */
    public static String add(
            Run<?, ?> build, String operationId, ClusterChoice cluster, ReleasePlan plan, Provenance by)
            throws IOException {
        return attach(build, Histories.of(build.getParent()).record(operation(build, operationId, cluster, by), plan));
    }

    private static Operation operation(Run<?, ?> build, String operationId, ClusterChoice cluster, Provenance by) {
        return new Operation(
                Entry.Source.build(build.getNumber(), operationId), Histories.referenceTo(cluster), by, Instant.now());
    }

    private static String attach(Run<?, ?> build, Report report) throws IOException {
        DeploymentAction action = new DeploymentAction(report);
        build.getActions(DeploymentAction.class).stream()
                .filter(earlier -> earlier.getUrlName().equals(action.getUrlName()))
                .forEach(build::removeAction);
        build.addAction(action);
        build.save();
        return build.getUrl() + action.getUrlName() + "/";
    }
}
