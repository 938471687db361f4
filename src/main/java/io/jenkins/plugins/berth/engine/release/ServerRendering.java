package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartRenderer;
import io.jenkins.plugins.berth.engine.chart.RenderRequest;
import io.jenkins.plugins.berth.engine.chart.RenderedChart;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.plan.ClusterView;

/** Renders a chart for one cluster and has that cluster check the result, as {@code helm template --validate} does. */
public final class ServerRendering {
    private final Cluster cluster;
    private final Events events;

    public ServerRendering(Cluster cluster, Events events) {
        this.cluster = cluster;
        this.events = events;
    }

    /**
     * Changes nothing. The cluster supplies the capabilities and answers {@code lookup}.
     *
     * @param deploy the release and its values, as in the render
     * @throws BerthException if the server would refuse an object
     */
    public RenderedChart render(RenderRequest.Builder render, Chart chart, DeployRequest.Builder deploy) {
        DeployRequest check = deploy.options(
                        OperationOptions.builder().forceConflicts(true).build())
                .previousValues(DeployRequest.PreviousValues.RESET)
                .createNamespace(true)
                .build();
        ClusterView view = new ClusterView(
                cluster,
                new KindCatalog(cluster.discovery(), check.release().namespace(), events),
                OperationOptions.DryRun.SERVER);
        RenderedChart rendered = ChartRenderer.render(
                render.capabilities(view.capabilities()).lookup(view).build(), events);
        new Releases(cluster, Events.NONE).plan(chart, check);
        return rendered;
    }
}
