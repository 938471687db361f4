package io.jenkins.plugins.berth.jenkins.history;

import hudson.model.Run;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Report;
import io.jenkins.plugins.berth.engine.release.history.Status;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerProxy;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** What build.xml keeps of a deployment: enough for one line on the build's page. The rest is in files beside it. */
@ExportedBean(defaultVisibility = 2)
@Restricted(NoExternalUse.class)
public final class DeploymentAction extends BuildPageAction implements StaplerProxy {
    private static final int FORMAT = 1;

    private final int format;
    private final String id;
    private final String title;
    private final String cluster;
    private final String namespace;
    private final String name;
    private final String action;
    private final String status;
    private final int revision;
    private final String chart;
    private final String changes;
    private final boolean ofMember;

    DeploymentAction(Report report, boolean ofMember) {
        this.ofMember = ofMember;
        Entry entry = report.entry();
        format = FORMAT;
        id = entry.id();
        title = report.title();
        cluster = report.target().cluster().label();
        namespace = report.target().release().namespace();
        name = report.target().release().name();
        action = entry.action().name();
        status = report.status().name();
        revision = entry.revision();
        chart = entry.chart().label();
        changes = entry.changes();
    }

    @Override
    public ReportPage getTarget() {
        Run<?, ?> run = build();
        return new ReportPage(run.getParent(), run, new Entry.Source(Entry.Origin.BUILD, run.getNumber(), id));
    }

    /** Null for a member of a set, which has no link or summary of its own. */
    @Override
    public @Nullable String getIconFileName() {
        return ofMember ? null : super.getIconFileName();
    }

    @Override
    public String getDisplayName() {
        return title;
    }

    @Exported
    @Override
    public String getUrlName() {
        return JobView.nameOfReport(id);
    }

    @Exported
    public int getFormat() {
        return format;
    }

    @Exported
    public String getCluster() {
        return cluster;
    }

    @Exported
    public String getNamespace() {
        return namespace;
    }

    @Exported
    public String getName() {
        return name;
    }

    @Exported
    public String getAction() {
        return action;
    }

    @Exported
    public String getStatus() {
        return status;
    }

    @Exported
    public int getRevision() {
        return revision;
    }

    @Exported
    public String getChart() {
        return chart;
    }

    @Exported
    public String getChanges() {
        return changes;
    }

    public Status badge() {
        Status recorded = Status.named(status);
        return recorded == Status.PLANNED
                ? Objects.requireNonNullElse(getTarget().status(), recorded)
                : recorded;
    }
}
