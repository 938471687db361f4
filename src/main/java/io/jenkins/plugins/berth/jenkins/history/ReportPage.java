package io.jenkins.plugins.berth.jenkins.history;

import hudson.model.Api;
import hudson.model.Item;
import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Report;
import io.jenkins.plugins.berth.engine.release.history.Row;
import io.jenkins.plugins.berth.engine.release.history.Status;
import io.jenkins.plugins.berth.engine.release.history.live.RevisionContent;
import io.jenkins.plugins.berth.jenkins.history.task.PageTask;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.WebMethod;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;
import org.kohsuke.stapler.verb.GET;

/** The page of one operation. It reads the operation's files when it is asked for, and keeps nothing. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class ReportPage extends AskingPage {
    private final Job<?, ?> job;
    private final @Nullable Run<?, ?> build;
    private final JobView view;
    private final @Nullable Report report;
    private final String problem;
    private final @Nullable Row row;

    ReportPage(Job<?, ?> job, @Nullable Run<?, ?> build, Entry.Source source) {
        super(new Visit());
        this.job = job;
        this.build = build;
        view = visit.viewOf(job);
        Report found = null;
        String cause = "Its files are no longer beside the build.";
        try {
            found = view.history().report(source).orElse(null);
        } catch (BerthException e) {
            cause = e.getMessage();
        }
        report = found;
        problem = found == null ? cause : "";
        row = found == null ? null : view.row(found);
    }

    @Override
    String address() {
        return row == null ? view.address() : row.reportAddress();
    }

    /** How it ended, whatever has been deployed since. */
    public @Nullable Status status() {
        if (row == null) {
            return null;
        }
        Status now = row.status();
        return now == Status.DEPLOYED || now == Status.SUPERSEDED ? Status.SUCCEEDED : now;
    }

    /** The rollback's task, while it is remembered, for those who may see its log. */
    public @Nullable PageTask task() {
        return row == null ? null : task(row.entry().id()).orElse(null);
    }

    /** The revision that a failed rollback was to go back to, if the viewer could try again. */
    public @Nullable Row retry() {
        if (row == null
                || !job.hasPermission(ReleasePermissions.ROLLBACK)
                || !(status() == Status.FAILED || status() == Status.REFUSED)) {
            return null;
        }
        return row.timeline()
                .revision(row.entry().details().restores())
                .filter(Row::inCluster)
                .orElse(null);
    }

    /** Masked. Null if they were not saved, or are not for this viewer. */
    @Exported
    public @Nullable String getValues() throws IOException {
        if (row == null || !ReleasePermissions.mayInspect(job)) {
            return null;
        }
        return row.savedContent()
                .filter(RevisionContent::hasValues)
                .map(RevisionContent::values)
                .orElse(null);
    }

    @Override
    public String getDisplayName() {
        return report == null ? "Deployment" : report.title();
    }

    public Job<?, ?> job() {
        return job;
    }

    public @Nullable Run<?, ?> build() {
        return build;
    }

    public @Nullable Report report() {
        return report;
    }

    /** Why there is no report, or empty. */
    @Exported
    public String getProblem() {
        return problem;
    }

    public @Nullable Row row() {
        return row;
    }

    @Exported(inline = true)
    public @Nullable RowData getDeployment() {
        return row == null ? null : new RowData(row);
    }

    @Exported
    public Map<String, Object> getDetails() {
        return report == null ? Map.of() : report.details();
    }

    public Api getApi() {
        return new Api(this);
    }

    @GET
    @WebMethod(name = "diff.txt")
    public HttpResponse doDiff() {
        job.checkPermission(Item.READ);
        return report == null
                ? HttpResponses.notFound()
                : Responses.text(report.diff().text());
    }

    @GET
    @WebMethod(name = "manifest.txt")
    public HttpResponse doManifest() throws IOException {
        job.checkPermission(Item.READ);
        Optional<String> manifest =
                report == null ? Optional.empty() : view.history().manifest(report.entry());
        return manifest.map(Responses::text).orElseGet(HttpResponses::notFound);
    }
}
