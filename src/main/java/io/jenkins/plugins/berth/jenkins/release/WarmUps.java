package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import hudson.model.Executor;
import hudson.model.ExecutorListener;
import hudson.model.Job;
import hudson.model.Queue;
import hudson.remoting.Channel;
import io.jenkins.plugins.berth.jenkins.execution.AgentReadiness;
import io.jenkins.plugins.berth.jenkins.history.DeployedReleases;
import jenkins.util.SystemProperties;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Warms an agent up while a job that has deployed before checks out and compiles, if that job has it to itself. */
@Extension
@Restricted(NoExternalUse.class)
public final class WarmUps implements ExecutorListener {
    private static final String DISABLED = "io.jenkins.plugins.berth.noWarmUp";

    @Override
    public void taskAccepted(Executor executor, Queue.Task task) {
        if (!(executor.getOwner().getChannel() instanceof Channel channel)) {
            return;
        }
        if (executor.getOwner().countBusy() > 1) {
            AgentReadiness.stopWarmUp(channel);
        } else if (task.getOwnerTask() instanceof Job<?, ?> job
                && DeployedReleases.exist(job)
                && !SystemProperties.getBoolean(DISABLED)) {
            AgentReadiness.warmUp(channel);
        }
    }
}
