package io.jenkins.plugins.berth.jenkins.release;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Promotion;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import java.io.Serializable;
import java.time.Clock;

/** All that the agent needs to promote, or to plan that. The source is read there, so that its secrets stay there. */
record PromotionOrder(Connection from, Promotion.Source source, DeployOrder target) implements Serializable {
    private <T> T withTarget(Agent agent, Verb<T> verb) {
        Promotion promotion = read(agent, from, source);
        agent.events().progress("Promoting " + promotion.origin());
        Chart chart = promotion.checked(target.loadChart(agent));
        try (Cluster cluster = agent.connect(target.connection())) {
            return verb.apply(
                    new Releases(cluster, agent.events()), chart, promotion.applyTo(target.withValues(agent), cluster));
        }
    }

    private static Promotion read(Agent agent, Connection from, Promotion.Source source) {
        try (Cluster cluster = agent.connect(from)) {
            return Promotion.of(source, cluster, Clock.systemUTC());
        }
    }

    private interface Verb<T> {
        T apply(Releases releases, Chart chart, DeployRequest request);
    }

    /** Asked first, since the host of the chart decides which credentials may be sent to it. */
    record FindChart(Connection from, Promotion.Source source) implements AgentWork<String> {
        @Override
        public String run(Agent agent) {
            return read(agent, from, source).chartReference();
        }
    }

    record Deploy(PromotionOrder order) implements AgentWork<Deployment> {
        @Override
        public Deployment run(Agent agent) {
            return order.withTarget(agent, Releases::upgrade);
        }
    }

    record Plan(PromotionOrder order) implements AgentWork<ReleasePlan> {
        @Override
        public ReleasePlan run(Agent agent) {
            return order.withTarget(agent, Releases::plan);
        }
    }
}
