package io.jenkins.plugins.berth.jenkins.history;

import hudson.Extension;
import hudson.model.Job;
import hudson.model.RootAction;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Listing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerProxy;

/** The releases of all the jobs that the viewer may see. */
@Restricted(NoExternalUse.class)
public final class AllReleasesPage extends ListingPage {
    @Override
    Listing list(Function<String, @Nullable String> parameters) {
        List<JobView> jobs = new ArrayList<>();
        for (Job<?, ?> job : Jenkins.get().getAllItems(Job.class)) {
            if (Histories.of(job).exists()) {
                jobs.add(Histories.viewOf(job));
            }
        }
        return Listing.of(jobs, parameters);
    }

    /** The link in Jenkins' header. */
    @Extension
    public static final class Link implements RootAction, StaplerProxy {
        @Override
        public String getIconFileName() {
            return "symbol-cube";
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
        public AllReleasesPage getTarget() {
            Jenkins.get().checkPermission(Jenkins.READ);
            return new AllReleasesPage();
        }
    }
}
