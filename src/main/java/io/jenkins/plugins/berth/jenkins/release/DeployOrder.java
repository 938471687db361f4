package io.jenkins.plugins.berth.jenkins.release;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.manifests.PostRenderRequest;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.source.ChartSources;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.program.AgeKeys;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import java.io.InputStream;
import java.util.function.BiFunction;

/** A release of a chart and values. */
record DeployOrder(
        Connection connection,
        ChartRequest chart,
        UserValues values,
        PostRenderRequest postRender,
        AgeKeys keys,
        DeployRequest request)
        implements ReleaseOrder {

    @Override
    public <T> T with(Agent agent, BiFunction<Chart, DeployRequest, T> work) {
        return work.apply(loadChart(agent), withValues(agent));
    }

    Chart loadChart(Agent agent) {
        Chart loaded =
                ChartSources.load(chart, agent.workspace(), agent.environment(), agent.programs(), agent.events());
        return postRender.applyTo(loaded, agent.workspace(), agent.programs());
    }

    DeployRequest withValues(Agent agent) {
        LoadedValues loaded = values.load(
                agent.workspace(), InputStream.nullInputStream(), agent.environment(), keys.givenTo(agent.programs()));
        loaded.warnings().forEach(agent.events()::warning);
        return request.toBuilder().values(loaded.values()).origins(loaded).build();
    }
}
