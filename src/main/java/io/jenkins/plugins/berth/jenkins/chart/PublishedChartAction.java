package io.jenkins.plugins.berth.jenkins.chart;

import hudson.model.InvisibleAction;
import hudson.model.Run;
import io.jenkins.plugins.berth.engine.chart.source.ChartPublisher;
import java.io.IOException;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A chart that the build published, on its page and in the remote API. */
@ExportedBean(defaultVisibility = 2)
@Restricted(NoExternalUse.class)
public final class PublishedChartAction extends InvisibleAction {
    private final String chart;
    private final String version;
    private final String reference;

    private PublishedChartAction(ChartPublisher.Published published) {
        chart = published.name();
        version = published.version();
        reference = published.reference();
    }

    /** Once, however often the build publishes the same. */
    static void record(Run<?, ?> run, ChartPublisher.Published published) throws IOException {
        if (run.getActions(PublishedChartAction.class).stream()
                .noneMatch(other -> other.reference.equals(published.reference()))) {
            run.addAction(new PublishedChartAction(published));
            run.save();
        }
    }

    @Exported
    public String getChart() {
        return chart;
    }

    @Exported
    public String getVersion() {
        return version;
    }

    @Exported
    public String getReference() {
        return reference;
    }
}
