package io.jenkins.plugins.berth.jenkins.release;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import java.io.Serializable;
import java.util.function.BiFunction;

/** All that the agent needs to deploy or plan one release. Its files are still to be read there. */
sealed interface ReleaseOrder extends Serializable permits DeployOrder, ManifestsOrder {
    Connection connection();

    /** Reads the files, and hands on the chart and the request that they make. */
    <T> T with(Agent agent, BiFunction<Chart, DeployRequest, T> work);
}
