package io.jenkins.plugins.berth.jenkins.release;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.source.ChartSources;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import java.io.InputStream;
import java.io.Serializable;

/** All that the agent needs to deploy or plan. The chart and the values files are still to be read there. */
record DeployOrder(Connection connection, ChartRequest chart, UserValues values, DeployRequest request)
        implements Serializable {
    Chart loadChart(Agent agent) {
        return ChartSources.load(chart, agent.workspace(), agent.environment(), agent.events());
    }

    DeployRequest withValues(Agent agent) {
        LoadedValues loaded = values.load(agent.workspace(), InputStream.nullInputStream(), agent.environment());
        loaded.warnings().forEach(agent.events()::warning);
        return request.toBuilder().values(loaded.values()).origins(loaded).build();
    }
}
