package io.jenkins.plugins.berth.jenkins.execution;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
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

    Agent(@Nullable String workspace, Map<String, String> environment, Events events) {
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

    /** Writes to the build's log. */
    public Events events() {
        return events;
    }
}
