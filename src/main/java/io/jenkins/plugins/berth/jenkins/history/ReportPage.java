package io.jenkins.plugins.berth.jenkins.history;

import hudson.model.Api;
import hudson.model.Item;
import hudson.model.Job;
import hudson.model.ModelObject;
import hudson.model.Run;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Report;
import io.jenkins.plugins.berth.engine.release.history.Row;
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
public final class ReportPage implements ModelObject {
    private final Job<?, ?> job;
    private final @Nullable Run<?, ?> build;
    private final JobView view;
    private final @Nullable Report report;
    private final String problem;

    ReportPage(Job<?, ?> job, @Nullable Run<?, ?> build, Entry.Source source) {
        this.job = job;
        this.build = build;
        view = Histories.viewOf(job);
        Report found = null;
        String cause = "Its files are no longer beside the build.";
        try {
            found = view.history().report(source).orElse(null);
        } catch (BerthException e) {
            cause = e.getMessage();
        }
        report = found;
        problem = found == null ? cause : "";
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
        return report == null ? null : view.row(report);
    }

    @Exported(inline = true)
    public @Nullable RowData getDeployment() {
        return report == null ? null : new RowData(view.row(report));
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
