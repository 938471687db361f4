package io.jenkins.plugins.berth.jenkins.history;

import hudson.Extension;
import hudson.model.Item;
import hudson.model.ItemGroup;
import hudson.model.RootAction;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import java.util.List;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerProxy;

/** The releases of all the jobs that the viewer may see, in Jenkins or in a folder. */
@Restricted(NoExternalUse.class)
public final class AllReleasesPage extends BoardPage {
    private final ItemGroup<?> folder;

    public AllReleasesPage() {
        this(Jenkins.get());
    }

    AllReleasesPage(ItemGroup<?> folder) {
        super(new Visit());
        this.folder = folder;
    }

    @Override
    String address() {
        return (folder instanceof Item item ? Visit.addressOf(item) : "") + JobView.RELEASES + "/";
    }

    @Override
    List<JobView> jobs() {
        return visit.jobsIn(folder);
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
            return new AllReleasesPage(Jenkins.get());
        }
    }
}
