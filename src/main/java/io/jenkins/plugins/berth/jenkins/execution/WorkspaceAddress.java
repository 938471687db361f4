package io.jenkins.plugins.berth.jenkins.execution;

import edu.umd.cs.findbugs.annotations.SuppressFBWarnings;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.FilePath;
import hudson.Util;
import hudson.model.Computer;
import hudson.model.TaskListener;
import hudson.remoting.Channel;
import hudson.remoting.VirtualChannel;
import hudson.slaves.ComputerListener;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import jenkins.model.Jenkins;
import jenkins.util.SystemProperties;
import org.jspecify.annotations.Nullable;

/** Where a workspace is, by names that outlive the connection to its agent. */
final class WorkspaceAddress implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final String PATIENCE = "io.jenkins.plugins.berth.reconnectSeconds";

    private final String node;
    private final String folder;

    private WorkspaceAddress(String node, String folder) {
        this.node = node;
        this.folder = folder;
    }

    static WorkspaceAddress of(FilePath workspace) throws IOException {
        Computer computer = workspace.toComputer();
        if (computer == null) {
            throw AgentLostException.givingUp("the agent of " + workspace.getRemote() + " is offline");
        }
        return new WorkspaceAddress(computer.getName(), workspace.getRemote());
    }

    @Nullable
    Computer computer() {
        return node.isEmpty() ? Jenkins.get().toComputer() : Jenkins.get().getComputer(node);
    }

    /** The workspace, once its agent is connected. */
    FilePath await(TaskListener listener) throws IOException, InterruptedException {
        FilePath workspace = find();
        if (workspace == null) {
            listener.getLogger().println("Waiting for agent " + node + " to reconnect");
            workspace = ExtensionList.lookupSingleton(Arrivals.class).await(this);
        }
        return workspace;
    }

    /** Null while the agent is not connected. */
    @Nullable
    FilePath find() {
        if (node.isEmpty()) {
            return new FilePath(FilePath.localChannel, folder);
        }
        Computer computer = computer();
        VirtualChannel channel = computer == null ? null : computer.getChannel();
        return channel instanceof Channel remote && !remote.isClosingOrClosed() ? new FilePath(remote, folder) : null;
    }

    /** Wakes the steps that wait whenever an agent connects. */
    @Extension
    public static final class Arrivals extends ComputerListener {
        @Override
        @SuppressFBWarnings(value = "NN_NAKED_NOTIFY", justification = "What has changed is the computer's channel")
        public synchronized void onOnline(Computer computer, TaskListener listener) {
            notifyAll();
        }

        synchronized FilePath await(WorkspaceAddress address) throws IOException, InterruptedException {
            Duration patience = Duration.ofSeconds(SystemProperties.getLong(PATIENCE, 900L));
            long end = System.nanoTime() + patience.toNanos();
            for (long left = patience.toNanos(); left > 0; left = end - System.nanoTime()) {
                FilePath workspace = address.find();
                if (workspace != null) {
                    return workspace;
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
            throw AgentLostException.givingUp("agent " + address.node + " did not reconnect within "
                    + Util.getTimeSpanString(patience.toMillis()));
        }
    }
}
