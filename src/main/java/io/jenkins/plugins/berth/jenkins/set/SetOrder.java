package io.jenkins.plugins.berth.jenkins.set;

import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.program.AgeKeys;
import io.jenkins.plugins.berth.engine.set.ReleaseSet;
import io.jenkins.plugins.berth.engine.set.SetOutcome;
import io.jenkins.plugins.berth.engine.set.SetReport;
import io.jenkins.plugins.berth.engine.set.SetRequest;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/** All that the agent needs to plan or deploy a set. The files are still to be read there. */
record SetOrder(SetRequest request, Connection connection, AgeKeys keys) implements Serializable {
    private ReleaseSet read(Agent agent) {
        return ReleaseSet.read(
                request, agent.workspace(), agent.environment(), keys.givenTo(agent.programs()), agent.events());
    }

    private Function<String, Connection> connections(Agent agent) {
        return context ->
                (context.isEmpty() ? connection : connection.inContext(context)).withPrograms(agent.programs());
    }

    record Plan(SetOrder order) implements AgentWork<SetReport> {
        @Override
        public SetReport run(Agent agent) {
            return order.read(agent).plan(order.connections(agent));
        }
    }

    record Deploy(SetOrder order, List<String> secrets) implements AgentWork<SetOutcome> {
        @Override
        public SetOutcome run(Agent agent) {
            return order.read(agent).applyAndSurvey(order.connections(agent), secrets);
        }
    }
}
