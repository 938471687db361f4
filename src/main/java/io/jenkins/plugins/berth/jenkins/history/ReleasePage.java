package io.jenkins.plugins.berth.jenkins.history;

import hudson.Util;
import hudson.model.Item;
import hudson.model.Job;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.history.Comparison;
import io.jenkins.plugins.berth.engine.release.history.DiffView;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Listing;
import io.jenkins.plugins.berth.engine.release.history.LiveRelease;
import io.jenkins.plugins.berth.engine.release.history.ReleaseHistory;
import io.jenkins.plugins.berth.engine.release.history.Rollbacks;
import io.jenkins.plugins.berth.engine.release.history.Row;
import io.jenkins.plugins.berth.engine.release.history.Timeline;
import io.jenkins.plugins.berth.engine.release.history.live.Drift;
import io.jenkins.plugins.berth.engine.release.history.live.RevisionContent;
import io.jenkins.plugins.berth.jenkins.history.task.PageTask;
import io.jenkins.plugins.berth.jenkins.history.task.PageTasks;
import java.io.IOException;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.Stapler;
import org.kohsuke.stapler.WebMethod;
import org.kohsuke.stapler.interceptor.RequirePOST;
import org.kohsuke.stapler.verb.GET;

/** One release: its history, and what can be asked of its cluster or done to it with the credentials of one job. */
@Restricted(NoExternalUse.class)
public final class ReleasePage extends ListingPage {
    private static final Logger LOGGER = Logger.getLogger(ReleasePage.class.getName());

    private final Job<?, ?> job;
    private final JobView view;
    private final ReleaseHistory release;
    private final Timeline timeline;

    ReleasePage(Visit visit, JobView view, ReleaseHistory release) {
        super(visit);
        job = Visit.jobOf(view);
        this.view = view;
        this.release = release;
        timeline = view.timeline(release);
    }

    @Override
    String address() {
        return timeline.address();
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
        return timeline.entries().isEmpty() ? view.current(release) : timeline.current();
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

    /** The page of the rollback that a preview has led to, or empty. */
    public String confirmedAs(String operation) {
        String id = Entry.Source.page(operation).reportId();
        return release.entry(id).isPresent() ? JobView.nameOfReport(id) + "/" : "";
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
    public HttpResponse doRefresh() throws InterruptedException {
        return inspect("Refresh", live -> {
            live.refresh();
            return Answer.DONE;
        });
    }

    @RequirePOST
    public HttpResponse doDrift() throws InterruptedException {
        return inspect("Check for drift in", live -> Answer.at("last-drift", live.drift()));
    }

    /** What the job's last check found. Only those who may inspect see the fields. */
    @GET
    @WebMethod(name = "last-drift")
    public HttpResponse doLastDrift() throws IOException {
        job.checkPermission(Item.READ);
        return show(() -> {
            Drift.Differences drift = view.history()
                    .lastDrift(release.target())
                    .orElseThrow(() ->
                            new BerthException("this job has not checked " + getDisplayName() + " for drift yet"));
            boolean outdated = timeline.drift() == null;
            Map<String, Object> facts = Map.of("status", drift.status().name(), "outdated", outdated);
            Map<String, Object> shown = new HashMap<>(Map.of(
                    "checked", drift.time(), "verdict", drift.status(), "failedRevision", drift.failedRevision()));
            if (!ReleasePermissions.mayInspect(job)) {
                if (Answer.isWantedAsData()) {
                    ReleasePermissions.checkInspect(job);
                }
                return new Answer("drift", ReleaseDiff.NONE, facts, shown);
            }
            shown.put("byOthers", DiffView.of(drift.byOthers()));
            shown.put("leftByFailure", DiffView.of(drift.leftByFailure()));
            return new Answer("drift", drift.diff(), facts, shown);
        });
    }

    /** What was saved of a revision. */
    @GET
    public HttpResponse doRevision(@QueryParameter String id) throws IOException {
        job.checkPermission(Item.READ);
        return show(() -> {
            Row row = row(id);
            return contentOf(row, row.savedContent(), Visit.maySeeValuesOf(row), true);
        });
    }

    /** A revision as the cluster has it. */
    @RequirePOST
    public HttpResponse doOpen(@QueryParameter String id) throws InterruptedException {
        return inspect("Read a revision of", live -> {
            Row row = row(id);
            return contentOf(row, Optional.of(live.content(row.entry())), true, false);
        });
    }

    /** Compares saved manifests, and so contacts nothing. */
    @GET
    public HttpResponse doChanges(@QueryParameter String from, @QueryParameter String to) throws IOException {
        job.checkPermission(Item.READ);
        return show(() -> {
            Comparison comparison = Comparison.ofSaved(row(from), row(to));
            boolean withValues = Visit.maySeeValuesOf(comparison.from()) && Visit.maySeeValuesOf(comparison.to());
            return Answer.of(withValues ? comparison : comparison.withoutValues());
        });
    }

    /** Compares in the cluster, unless the caller would as soon have the saved manifests and both are there. */
    @RequirePOST
    public HttpResponse doCompare(
            @QueryParameter String from, @QueryParameter String to, @QueryParameter boolean preferSaved)
            throws InterruptedException {
        ReleasePermissions.checkInspect(job);
        if (preferSaved && hasManifest(from) && hasManifest(to)) {
            return HttpResponses.redirectTo("changes?from=" + from + "&to=" + to);
        }
        return inspect("Compare revisions of", live -> Answer.of(Comparison.inCluster(row(from), row(to), live)));
    }

    /** The request may have a {@code reason} to fill in, from an earlier attempt. */
    @RequirePOST
    public HttpResponse doPreview(@QueryParameter String to) throws InterruptedException {
        job.checkPermission(ReleasePermissions.ROLLBACK);
        String reason = Util.fixNull(Stapler.getCurrentRequest2().getParameter("reason"));
        return askCluster("Preview a rollback of", this::hasRollbackPermission, live -> {
            Row target = row(to);
            LiveRelease.RollbackPreview preview = live.previewRollback(target.entry());
            ReleasePlan plan = preview.plan();
            Map<String, Object> facts = new HashMap<>(
                    Map.of("to", target, "revision", plan.revision().number(), "hooks", plan.hooks()));
            facts.putAll(Map.of("conflicts", preview.conflicts(), "token", plan.token()));
            facts.put("operation", UUID.randomUUID().toString());
            return new Answer("rollbackPreview", plan.diff(), facts, Map.of("reason", reason));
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
        String id = Entry.Source.page(Util.fixNull(operation)).reportId();
        String page = address() + JobView.nameOfReport(id) + "/";
        Provenance by = new Provenance(
                Jenkins.getAuthentication2().getName(),
                "",
                Util.fixNull(Jenkins.get().getRootUrl()) + page,
                "");
        try {
            Rollbacks.Order order = new Rollbacks.Order(
                    release.target(),
                    row(to).entry(),
                    Util.fixNull(token),
                    Util.fixNull(operation),
                    by,
                    Util.fixNull(reason),
                    forceConflicts);
            PageTask task = new PageTask(
                    "Roll back " + getDisplayName(),
                    new PageTask.Audience(() -> ReleasePermissions.mayInspect(job), this::hasRollbackPermission, page));
            Histories.rollbacks().start(view.history(), task.access(job), order, rollback -> {
                LOGGER.info(() -> by.user() + " rolls " + getDisplayName() + " of job " + job.getFullName()
                        + " back to revision " + order.to().revision());
                PageTasks.get().add(page + id, task);
                task.runInBackground(clusters -> {
                    rollback.run();
                    return Answer.DONE;
                });
            });
            return HttpResponses.redirectTo(JobView.nameOfReport(id) + "/");
        } catch (BerthException e) {
            return Answer.problem(
                    this,
                    e,
                    timeline.revision(Util.fixNull(to))
                            .map(target -> Map.<String, Object>of("retry", target, "reason", Util.fixNull(reason)))
                            .orElse(Map.of()));
        }
    }

    private interface LiveQuestion {
        Answer ask(LiveRelease live) throws IOException;
    }

    private HttpResponse inspect(String verb, LiveQuestion question) throws InterruptedException {
        ReleasePermissions.checkInspect(job);
        return askCluster(verb, () -> ReleasePermissions.mayInspect(job), question);
    }

    private HttpResponse askCluster(String verb, BooleanSupplier permitted, LiveQuestion question)
            throws InterruptedException {
        return ask(
                verb + " " + getDisplayName(),
                List.of(release.target().cluster()),
                permitted,
                clusters -> question.ask(
                        new LiveRelease(view.history(), release.target(), Clock.systemUTC(), clusters.apply(job))));
    }

    private static Answer contentOf(Row row, Optional<RevisionContent> content, boolean withValues, boolean saved) {
        Map<String, Object> facts = new HashMap<>(Map.of("row", row, "saved", saved));
        content.ifPresent(known -> facts.put("manifest", known.manifest()));
        content.filter(known -> withValues && known.hasValues())
                .ifPresent(known -> facts.put("values", known.values()));
        return new Answer("revisionContent", ReleaseDiff.NONE, facts, Map.of());
    }

    private boolean hasRollbackPermission() {
        return job.hasPermission(ReleasePermissions.ROLLBACK);
    }

    private boolean hasManifest(@Nullable String id) {
        return timeline.revision(Util.fixNull(id)).filter(Row::hasManifest).isPresent();
    }

    private Row row(@Nullable String id) {
        return timeline.revision(Util.fixNull(id))
                .orElseThrow(() -> new BerthException("the history of " + getDisplayName()
                        + " has no revision with the id \"" + Util.fixNull(id) + "\""));
    }
}
