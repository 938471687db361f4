package io.jenkins.plugins.berth.jenkins.release;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.manifests.ManifestsChart;
import io.jenkins.plugins.berth.engine.chart.manifests.ManifestsRequest;
import io.jenkins.plugins.berth.engine.chart.manifests.PostRenderRequest;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.program.AgeKeys;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import java.io.InputStream;
import java.util.function.BiFunction;

/** A release of plain manifests or a kustomization. */
record ManifestsOrder(
        Connection connection,
        ManifestsRequest manifests,
        PostRenderRequest postRender,
        AgeKeys keys,
        DeployRequest request)
        implements ReleaseOrder {

    @Override
    public <T> T with(Agent agent, BiFunction<Chart, DeployRequest, T> work) {
        ManifestsChart source = manifests.load(
                request.release().name(),
                agent.workspace(),
                InputStream.nullInputStream(),
                agent.environment(),
                keys.givenTo(agent.programs()),
                agent.events());
        return work.apply(
                postRender.applyTo(source.chart(), agent.workspace(), agent.programs()),
                request.toBuilder()
                        .previousValues(DeployRequest.PreviousValues.RESET)
                        .values(source.values().values())
                        .origins(source.values())
                        .build());
    }
}
