package io.jenkins.plugins.berth.jenkins.history;

import hudson.model.Job;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Listing;
import io.jenkins.plugins.berth.engine.release.history.LiveRelease;
import io.jenkins.plugins.berth.engine.release.history.Row;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.interceptor.RequirePOST;

/** The releases of one job. */
@Restricted(NoExternalUse.class)
public final class JobReleasesPage extends ListingPage {
    private final Job<?, ?> job;
    private final JobView view;

    JobReleasesPage(Job<?, ?> job) {
        this.job = job;
        view = Histories.viewOf(job);
    }

    @Override
    Listing list(Function<String, @Nullable String> parameters) {
        return Listing.of(List.of(view), parameters);
    }

    public boolean mayRefresh() {
        return ReleasePermissions.mayInspect(job)
                && listing().releases().items().stream().anyMatch(Row::hasCredentials);
    }

    public @Nullable ReleasePage getDynamic(String key) {
        if (!key.contains(".")) {
            return null;
        }
        return view.history()
                .release(key)
                .map(release -> new ReleasePage(job, view, release))
                .orElse(null);
    }

    @RequirePOST
    public HttpResponse doRefresh() throws IOException {
        ReleasePermissions.checkInspect(job);
        LiveRelease.refreshAll(view.history(), cluster -> Histories.connect(job, cluster), Clock.systemUTC());
        return HttpResponses.redirectToDot();
    }
}
