package io.jenkins.plugins.berth.jenkins.chart;

import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.source.ChartPublisher;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;

/** Uploads from the agent. Repeating it after a restart finds the content there, and changes nothing. */
record PublishWork(String file, ChartRequest repository, ChartPublisher.IfDifferent ifDifferent)
        implements AgentWork<ChartPublisher.Published> {
    @Override
    public ChartPublisher.Published run(Agent agent) {
        return new ChartPublisher(repository, agent.workspace(), agent.environment(), agent.programs())
                .publish(ChartPackage.read(agent.workspace().resolve(file)), ifDifferent);
    }
}
