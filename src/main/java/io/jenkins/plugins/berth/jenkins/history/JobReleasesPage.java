package io.jenkins.plugins.berth.jenkins.history;

import hudson.model.Job;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.LiveRelease;
import io.jenkins.plugins.berth.engine.release.history.Row;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.interceptor.RequirePOST;

/** The releases of one job. */
@Restricted(NoExternalUse.class)
public final class JobReleasesPage extends BoardPage {
    private final Job<?, ?> job;
    private final JobView view;

    JobReleasesPage(Job<?, ?> job) {
        super(new Visit());
        this.job = job;
        view = visit.viewOf(job);
    }

    @Override
    String address() {
        return view.address() + JobView.RELEASES + "/";
    }

    @Override
    List<JobView> jobs() {
        return List.of(view);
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
                .map(release -> new ReleasePage(visit, view, release))
                .orElse(null);
    }

    @RequirePOST
    public HttpResponse doRefresh() throws InterruptedException {
        ReleasePermissions.checkInspect(job);
        return ask(
                "Refresh the releases",
                view.history().releases().stream()
                        .map(release -> release.target().cluster())
                        .toList(),
                () -> ReleasePermissions.mayInspect(job),
                clusters -> {
                    LiveRelease.refreshAll(view.history(), Clock.systemUTC(), clusters.apply(job));
                    return Answer.DONE;
                });
    }
}
