package io.jenkins.plugins.berth.jenkins.history;

import hudson.model.Job;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.history.Target;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Tells a step what its job has deployed before. */
@Restricted(NoExternalUse.class)
public final class DeployedReleases {
    private DeployedReleases() {}

    public static boolean exist(Job<?, ?> job) {
        return Histories.of(job).exists();
    }

    /** Whether the job's history shows the release as deployed there. */
    public static boolean include(Job<?, ?> job, ClusterChoice cluster, ReleaseId release) {
        return Histories.of(job)
                .release(new Target(Histories.referenceTo(cluster), release).key())
                .filter(history -> !history.liveId().isEmpty())
                .isPresent();
    }
}
