package io.jenkins.plugins.berth.jenkins.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.release.ListRequest;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleaseNotFoundException;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.history.live.Drift;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks releases for drift, on the agent. One that cannot be checked does not stop the others.
 *
 * @param listing selects the releases, unless one is named
 */
record DriftChecks(Connection connection, @Nullable ReleaseId named, ListRequest listing)
        implements AgentWork<DriftChecks.Found> {
    record Found(List<Drift> checked, List<String> problems) implements Serializable {
        Found {
            checked = List.copyOf(checked);
            problems = List.copyOf(problems);
        }
    }

    @Override
    public Found run(Agent agent) {
        try (Cluster cluster = agent.connect(connection)) {
            if (named != null) {
                return new Found(List.of(Drift.of(named).run(cluster, agent.events())), List.of());
            }
            List<Drift> checked = new ArrayList<>();
            List<String> problems = new ArrayList<>();
            for (Revision latest :
                    new Releases(cluster, agent.events()).list(listing).releases()) {
                try {
                    checked.add(Drift.of(latest.release()).run(cluster, agent.events()));
                } catch (CancelledException | UnreachableException e) {
                    throw e;
                } catch (ReleaseNotFoundException e) {
                    agent.events().progress(latest.release() + " has been uninstalled meanwhile");
                } catch (BerthException e) {
                    problems.add("cannot check " + latest.release() + ": "
                            + e.failure().wordedFor(agent.events().face()));
                }
            }
            return new Found(checked, problems);
        }
    }
}
