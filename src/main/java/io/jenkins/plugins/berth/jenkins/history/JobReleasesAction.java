package io.jenkins.plugins.berth.jenkins.history;

import hudson.Extension;
import hudson.model.Action;
import hudson.model.Item;
import hudson.model.Job;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Listing;
import io.jenkins.plugins.berth.engine.release.history.Row;
import java.util.Collection;
import java.util.List;
import jenkins.model.TransientActionFactory;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerProxy;

/** Links a job that has deployed to its releases, and shows the first few on the job's own page. */
@Restricted(NoExternalUse.class)
public final class JobReleasesAction implements Action, StaplerProxy {
    private final Job<?, ?> job;

    JobReleasesAction(Job<?, ?> job) {
        this.job = job;
    }

    @Override
    public @Nullable String getIconFileName() {
        return Histories.of(job).exists() ? "symbol-cube" : null;
    }

    @Override
    public String getDisplayName() {
        return "Releases";
    }

    @Override
    public String getUrlName() {
        return JobView.RELEASES;
    }

    @Override
    public JobReleasesPage getTarget() {
        job.checkPermission(Item.READ);
        return new JobReleasesPage(job);
    }

    public List<Row> releases() {
        return Histories.of(job).exists() ? Listing.glance(Histories.viewOf(job)) : List.of();
    }

    /** Jenkins asks for a job's actions very often, so this reads nothing. */
    @Extension
    @SuppressWarnings("rawtypes")
    public static final class Factory extends TransientActionFactory<Job> {
        @Override
        public Class<Job> type() {
            return Job.class;
        }

        @Override
        public Class<JobReleasesAction> actionType() {
            return JobReleasesAction.class;
        }

        @Override
        public Collection<JobReleasesAction> createFor(Job job) {
            return List.of(new JobReleasesAction(job));
        }
    }
}
