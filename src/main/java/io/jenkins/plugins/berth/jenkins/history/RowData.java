package io.jenkins.plugins.berth.jenkins.history;

import hudson.Util;
import io.jenkins.plugins.berth.engine.release.history.Page;
import io.jenkins.plugins.berth.engine.release.history.Row;
import java.util.List;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A row of a table, as the remote API gives it. */
@ExportedBean(defaultVisibility = 9)
@Restricted(NoExternalUse.class)
public final class RowData {
    private final Row row;

    RowData(Row row) {
        this.row = row;
    }

    static List<RowData> of(Page<Row> page) {
        return page.items().stream().map(RowData::new).toList();
    }

    @Exported
    public String getId() {
        return row.entry().id();
    }

    @Exported
    public String getJob() {
        return row.job().name();
    }

    @Exported
    public String getCluster() {
        return row.cluster();
    }

    @Exported
    public String getNamespace() {
        return row.release().namespace();
    }

    @Exported
    public String getName() {
        return row.release().name();
    }

    @Exported
    public int getRevision() {
        return row.entry().revision();
    }

    @Exported
    public String getAction() {
        return row.entry().action().name();
    }

    @Exported
    public String getStatus() {
        return row.status().name();
    }

    @Exported
    public long getTimestamp() {
        return row.entry().time().toEpochMilli();
    }

    @Exported
    public String getChart() {
        return row.entry().chart().name();
    }

    @Exported
    public String getChartVersion() {
        return row.entry().chart().version();
    }

    @Exported
    public String getAppVersion() {
        return row.entry().chart().appVersion();
    }

    @Exported
    public String getEnvironment() {
        return row.timeline().environment();
    }

    @Exported
    public List<String> getImages() {
        return row.entry().details().images();
    }

    @Exported
    public String getPromotedFrom() {
        return row.entry().details().promotedFrom();
    }

    @Exported
    public String getDescription() {
        return row.description();
    }

    @Exported
    public String getChanges() {
        return row.entry().changes();
    }

    @Exported
    public String getUser() {
        return row.by().user();
    }

    @Exported
    public String getCommit() {
        return row.by().commit();
    }

    @Exported
    public String getOrigin() {
        return row.entry().source().origin().name();
    }

    @Exported
    public int getBuild() {
        return row.entry().source().build();
    }

    @Exported
    public @Nullable String getBuildUrl() {
        return absolute(row.buildAddress());
    }

    @Exported
    public @Nullable String getUrl() {
        return absolute(row.reportAddress());
    }

    @Exported
    public @Nullable String getRevisionUrl() {
        return row.entry().madeRevision() ? absolute(row.revisionAddress()) : null;
    }

    @Exported
    public @Nullable String getReleaseUrl() {
        return absolute(row.releaseAddress());
    }

    private static @Nullable String absolute(String address) {
        return address.isEmpty() ? null : Util.fixNull(Jenkins.get().getRootUrl()) + address;
    }
}
