package io.jenkins.plugins.berth.jenkins.execution;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What an {@link AgentWork} finds where it runs. */
@Restricted(NoExternalUse.class)
public final class Agent {
    private final @Nullable String workspace;
    private final Map<String, String> environment;
    private final Events events;
    private final ProgramRunner programs;

    Agent(@Nullable String workspace, Map<String, String> environment, Events events, ProgramRunner programs) {
        this.programs = programs;
        this.workspace = workspace;
        this.environment = environment;
        this.events = events;
    }

    /** The step's current folder. */
    public Path workspace() {
        if (workspace == null) {
            throw new BerthException("this step needs a workspace: run it inside node { }");
        }
        return Path.of(workspace);
    }

    /** The build's variables. */
    public Map<String, String> environment() {
        return environment;
    }

    /** Runs programs where {@code sh} would, and shows their standard error in the build's log. */
    public ProgramRunner programs() {
        return programs;
    }

    /** Connects so that a kubeconfig's login program is one of those. The caller closes it. */
    public Cluster connect(Connection connection) {
        return Cluster.connect(connection.withPrograms(programs));
    }

    /** Writes to the build's log. */
    public Events events() {
        return events;
    }
}
