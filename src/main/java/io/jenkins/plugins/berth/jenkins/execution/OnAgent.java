package io.jenkins.plugins.berth.jenkins.execution;

import hudson.EnvVars;
import hudson.FilePath;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.TaskListener;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Face;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** An agent on which work runs outside any build, in a directory of Berth's own and with its own variables. */
@Restricted(NoExternalUse.class)
public final class OnAgent {
    private final Node node;
    private final FilePath directory;
    private final EnvVars environment;
    private final TaskListener listener;

    private OnAgent(Node node, FilePath directory, EnvVars environment, TaskListener listener) {
        this.node = node;
        this.directory = directory;
        this.environment = environment;
        this.listener = listener;
    }

    /** Throws for the built-in node, and for an agent that is offline. */
    public static OnAgent of(Computer computer, TaskListener listener) throws IOException, InterruptedException {
        Node node = computer.getNode();
        FilePath root = node == null ? null : node.getRootPath();
        if (node == null || root == null || !root.isRemote()) {
            throw new BerthException(computer.getDisplayName() + " is not a connected agent");
        }
        EnvVars environment = computer.getEnvironment();
        environment.overrideAll(computer.buildEnvironment(listener));
        FilePath directory = root.child("berth-pages");
        directory.mkdirs();
        return new OnAgent(node, directory, environment, listener);
    }

    public String directory() {
        return directory.getRemote();
    }

    /** As the engine is to read them. */
    public Map<String, String> variables() {
        Computer computer = node.toComputer();
        return computer != null && Boolean.FALSE.equals(computer.isUnix())
                ? EngineVariables.onWindows(environment)
                : new HashMap<>(environment);
    }

    /** As {@link Build#onAgent}. */
    @SuppressWarnings("unchecked")
    public <T> T run(AgentWork<T> work) throws IOException, InterruptedException {
        AgentPlace place =
                AgentPlace.in(directory, () -> node.createLauncher(listener), environment, new HashMap<>(variables()));
        return (T) Objects.requireNonNull(
                AgentCall.run(directory.getChannel(), new RemoteWork(work, place, LogLines.to(listener), Face.FORM)));
    }
}
