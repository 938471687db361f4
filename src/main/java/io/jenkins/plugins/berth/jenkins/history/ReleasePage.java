package io.jenkins.plugins.berth.jenkins.history;

import hudson.Util;
import hudson.model.Item;
import hudson.model.Job;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.history.Comparison;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Listing;
import io.jenkins.plugins.berth.engine.release.history.LiveRelease;
import io.jenkins.plugins.berth.engine.release.history.ReleaseHistory;
import io.jenkins.plugins.berth.engine.release.history.Rollbacks;
import io.jenkins.plugins.berth.engine.release.history.Row;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.interceptor.RequirePOST;
import org.kohsuke.stapler.verb.GET;

/** One release of a job: its history, and what can be asked of its cluster or done to it. */
@Restricted(NoExternalUse.class)
public final class ReleasePage extends ListingPage {
    private static final Logger LOGGER = Logger.getLogger(ReleasePage.class.getName());

    private final Job<?, ?> job;
    private final JobView view;
    private final ReleaseHistory release;

    ReleasePage(Job<?, ?> job, JobView view, ReleaseHistory release) {
        this.job = job;
        this.view = view;
        this.release = release;
    }

    @Override
    Listing list(Function<String, @Nullable String> parameters) {
        return Listing.of(view, release, parameters);
    }

    @Override
    public String getDisplayName() {
        return release.target().release().toString();
    }

    public Row current() {
        return view.current(release);
    }

    public boolean mayInspect() {
        return current().hasCredentials() && ReleasePermissions.mayInspect(job);
    }

    public boolean mayRollBack() {
        return current().hasCredentials() && job.hasPermission(ReleasePermissions.ROLLBACK);
    }

    public List<Row> comparable() {
        return view.comparable(release, mayInspect() ? Row::inCluster : row -> false);
    }

    /** The page of a rollback that was started here. */
    public @Nullable ReportPage getDynamic(String name) {
        return release.entries().stream()
                .filter(entry -> entry.source().origin() == Entry.Origin.PAGE)
                .filter(entry -> JobView.nameOfReport(entry.id()).equals(name))
                .findFirst()
                .map(entry -> new ReportPage(job, null, entry.source()))
                .orElse(null);
    }

    @RequirePOST
    public HttpResponse doRefresh() throws IOException {
        ReleasePermissions.checkInspect(job);
        live().refresh();
        return HttpResponses.redirectToDot();
    }

    @RequirePOST
    public HttpResponse doDrift() throws IOException {
        ReleasePermissions.checkInspect(job);
        return Answer.of(this, "drift", () -> new Answer(live().drift(), Map.of()));
    }

    /** Compares saved manifests, and so contacts nothing. */
    @GET
    public HttpResponse doChanges(@QueryParameter String from, @QueryParameter String to) throws IOException {
        job.checkPermission(Item.READ);
        return Answer.of(this, "comparison", () -> Answer.of(Comparison.ofSaved(row(from), row(to))));
    }

    /** Compares in the cluster, unless the caller would as soon have the saved manifests and both are there. */
    @RequirePOST
    public HttpResponse doCompare(
            @QueryParameter String from, @QueryParameter String to, @QueryParameter boolean preferSaved)
            throws IOException {
        ReleasePermissions.checkInspect(job);
        if (preferSaved && hasManifest(from) && hasManifest(to)) {
            return HttpResponses.redirectTo("changes?from=" + from + "&to=" + to);
        }
        return Answer.of(this, "comparison", () -> Answer.of(Comparison.inCluster(row(from), row(to), live())));
    }

    @RequirePOST
    public HttpResponse doPreview(@QueryParameter String to) throws IOException {
        job.checkPermission(ReleasePermissions.ROLLBACK);
        return Answer.of(this, "rollbackPreview", () -> {
            Row target = row(to);
            LiveRelease.RollbackPreview preview = live().previewRollback(target.entry());
            ReleasePlan plan = preview.plan();
            return new Answer(
                    plan.diff(),
                    Map.of(
                            "to",
                            target,
                            "revision",
                            plan.revision().number(),
                            "hooks",
                            plan.hooks(),
                            "conflicts",
                            preview.conflicts(),
                            "token",
                            plan.token(),
                            "operation",
                            UUID.randomUUID().toString()));
        });
    }

    @RequirePOST
    public HttpResponse doRollback(
            @QueryParameter String to,
            @QueryParameter String token,
            @QueryParameter String operation,
            @QueryParameter String reason,
            @QueryParameter boolean forceConflicts)
            throws IOException {
        job.checkPermission(ReleasePermissions.ROLLBACK);
        String address = Util.fixNull(Jenkins.get().getRootUrl()) + current().releaseAddress();
        Provenance by = new Provenance(Jenkins.getAuthentication2().getName(), "", address, "");
        try {
            Rollbacks.Order order = new Rollbacks.Order(
                    release.target(),
                    row(to).entry(),
                    Util.fixNull(token),
                    Util.fixNull(operation),
                    by,
                    Util.fixNull(reason),
                    forceConflicts);
            Entry.Source source = Histories.rollbacks()
                    .start(
                            view.history(),
                            Histories.connect(job, release.target().cluster()),
                            order);
            LOGGER.info(() -> by.user() + " rolls " + getDisplayName() + " of job " + job.getFullName()
                    + " back to revision " + order.to().revision());
            return HttpResponses.redirectTo(JobView.nameOfReport(source.reportId()) + "/");
        } catch (BerthException e) {
            return Answer.problem(this, e);
        }
    }

    private LiveRelease live() {
        return new LiveRelease(
                view.history(), release.target(), cluster -> Histories.connect(job, cluster), Clock.systemUTC());
    }

    private boolean hasManifest(@Nullable String id) {
        return release.entry(Util.fixNull(id))
                .filter(entry -> view.row(release, entry).hasManifest())
                .isPresent();
    }

    private Row row(@Nullable String id) {
        return view.revision(release, Util.fixNull(id));
    }
}
