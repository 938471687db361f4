package io.jenkins.plugins.berth.jenkins.history.task;

import hudson.Extension;
import hudson.Util;
import hudson.model.Computer;
import hudson.model.Item;
import hudson.model.Job;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.TaskListener;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.model.queue.Tasks;
import hudson.security.ACL;
import hudson.security.AccessControlled;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.release.history.live.ClusterWork;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import io.jenkins.plugins.berth.jenkins.execution.OnAgent;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.springframework.security.core.Authentication;

/** A place in the build queue, and then an executor on an agent, which a page's task holds until it ends. */
@Restricted(NoExternalUse.class)
public final class AgentTurn implements Queue.TransientTask, AccessControlled {
    private final PageTask task;
    private final Job<?, ?> owner;
    private final String label;
    private final CompletableFuture<Computer> granted = new CompletableFuture<>();
    private final CountDownLatch givenBack = new CountDownLatch(1);
    private @Nullable Computer agent;

    AgentTurn(PageTask task, Job<?, ?> owner, String label) {
        this.task = task;
        this.owner = owner;
        this.label = label;
    }

    <T> T call(ClusterChoice cluster, Job<?, ?> job, ClusterWork<T> work, TaskListener listener) throws IOException {
        try {
            if (agent == null) {
                agent = await(listener);
                listener.getLogger().println("Running on " + agent.getDisplayName());
            }
            OnAgent there = OnAgent.of(agent, listener);
            return there.run(new ClusterCall<>(cluster.connectionOnAgent(job, there), work));
        } catch (InterruptedException e) {
            CancelledException cancelled = CancelledException.after(e);
            Stream.of(e.getSuppressed()).forEach(cancelled::addSuppressed);
            throw cancelled;
        }
    }

    void giveBack() {
        givenBack.countDown();
        Queue.getInstance().cancel(this);
    }

    private Computer await(TaskListener listener) throws InterruptedException {
        Queue.Item queued = Queue.getInstance().schedule2(this, 0).getItem();
        if (queued == null) {
            throw new BerthException("Jenkins refused to queue a task for the agents labelled \"" + label + "\"");
        }
        listener.getLogger().println("Queued for an agent labelled \"" + label + "\"");
        String told = "";
        while (!queued.getFuture().isDone()) {
            try {
                return granted.get(1, TimeUnit.SECONDS);
            } catch (ExecutionException | TimeoutException notYet) {
                Queue.Item item = Queue.getInstance().getItem(this);
                String why = item == null ? "" : Util.fixNull(item.getWhy());
                if (!why.isEmpty() && !why.equals(told)) {
                    listener.getLogger().println(why);
                    told = why;
                }
            }
        }
        throw new CancelledException("it was taken out of the queue");
    }

    @Override
    public Label getAssignedLabel() {
        return Jenkins.get().getLabel(label);
    }

    @Override
    public Queue.Executable createExecutable() {
        return new Holding();
    }

    @Override
    public String getName() {
        return task.title();
    }

    @Override
    public String getDisplayName() {
        return task.title();
    }

    @Override
    public String getFullDisplayName() {
        return owner.getFullDisplayName() + " » " + task.title();
    }

    @Override
    public String getUrl() {
        return task.address();
    }

    @Override
    public ACL getACL() {
        return owner.getACL();
    }

    @Override
    public boolean hasAbortPermission() {
        return task.mayAbort() || owner.hasPermission(Item.CANCEL);
    }

    @Override
    public void checkAbortPermission() {
        if (!task.mayAbort()) {
            owner.checkPermission(Item.CANCEL);
        }
    }

    /** So it gets only an agent that the job's builds may use. */
    @Override
    public Authentication getDefaultAuthentication2() {
        return owner instanceof Queue.Task builds ? Tasks.getAuthenticationOf2(builds) : ACL.SYSTEM2;
    }

    private final class Holding implements Queue.Executable {
        @Override
        public AgentTurn getParent() {
            return AgentTurn.this;
        }

        @Override
        public void run() {
            granted.complete(Objects.requireNonNull(Computer.currentComputer()));
            while (givenBack.getCount() > 0) {
                try {
                    givenBack.await();
                } catch (InterruptedException stopButton) {
                    task.abort("the executor's stop button");
                }
            }
        }

        @Override
        public String toString() {
            return getFullDisplayName();
        }
    }

    /** The label may match the built-in node, where a kubeconfig's program would run on the controller. */
    @Extension
    public static final class OnlyOnAgents extends QueueTaskDispatcher {
        @Override
        public @Nullable CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
            if (!(item.task instanceof AgentTurn && node instanceof Jenkins)) {
                return null;
            }
            return new CauseOfBlockage() {
                @Override
                public String getShortDescription() {
                    return "Berth's page actions do not run on the built-in node";
                }
            };
        }
    }
}
