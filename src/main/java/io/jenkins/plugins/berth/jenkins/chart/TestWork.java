package io.jenkins.plugins.berth.jenkins.chart;

import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.TestRequest;
import io.jenkins.plugins.berth.engine.release.TestResult;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;

/** Runs a release's tests from the agent. */
record TestWork(Connection connection, TestRequest request) implements AgentWork<TestResult> {
    @Override
    public TestResult run(Agent agent) {
        try (Cluster cluster = agent.connect(connection)) {
            return new Releases(cluster, agent.events()).test(request);
        }
    }
}
