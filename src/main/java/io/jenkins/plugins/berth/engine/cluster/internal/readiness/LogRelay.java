package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.cluster.internal.http.DaemonThreads;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Passes on the logs of a Job's or a Pod's containers as they start, each once and each on its own thread. */
public final class LogRelay implements AutoCloseable {
    private static final Duration LAST_LINES_PATIENCE = Duration.ofSeconds(20);

    private final Cluster cluster;
    private final PodLogs logs;
    private final Consumer<String> receiver;
    private final Map<String, Thread> followers = new HashMap<>();
    private boolean closed;

    public LogRelay(Cluster cluster, PodLogs logs, Consumer<String> receiver) {
        this.cluster = cluster;
        this.logs = logs;
        this.receiver = receiver;
    }

    /** Returns the followers of containers that have ended. */
    List<Thread> follow(List<Map<String, Object>> pods) {
        List<Thread> ending = new ArrayList<>();
        for (Map<String, Object> pod : pods) {
            List<Tree> containers = WorkloadPods.containers(pod);
            for (Tree container : containers) {
                // While a container backs off, its log is that of the run that ended.
                boolean ended = container.at("state", "terminated").exists()
                        || (container.at("state", "waiting").exists()
                                && container.at("lastState", "terminated").exists());
                if (ended || container.at("state", "running").exists()) {
                    Thread follower = followerOf(ObjectRef.of(pod), container, containers.size());
                    if (ended) {
                        ending.add(follower);
                    }
                }
            }
        }
        return ending;
    }

    /** Waits for the last lines, also of pods that ended before anybody looked. */
    public void finish(ObjectRef jobOrPod) {
        Deadline patience = Deadline.after(LAST_LINES_PATIENCE);
        try {
            for (Thread follower : follow(podsOf(jobOrPod))) {
                TimeUnit.NANOSECONDS.timedJoin(follower, patience.remaining().toNanos());
            }
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        } catch (ApiException | UnreachableException e) {
            pass("(no logs: " + e.getMessage() + ")");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        followers.values().forEach(Thread::interrupt);
    }

    private List<Map<String, Object>> podsOf(ObjectRef object) {
        return cluster.get(object)
                .map(live -> object.kind().equals("Pod")
                        ? List.of(live)
                        : cluster.list(Query.of("v1", "Pod")
                                .in(ObjectRef.of(live).namespace())
                                .labelled(Tree.of(live, "spec", "selector", "matchLabels")
                                        .stringMap())))
                .orElse(List.of());
    }

    private synchronized Thread followerOf(ObjectRef pod, Tree container, int containers) {
        String name = container.at("name").string();
        String prefix = containers > 1 ? "[" + name + "] " : "";
        return followers.computeIfAbsent(
                pod.name() + "/" + name + "/" + container.at("restartCount").number(0),
                run -> DaemonThreads.start("log of " + pod.name(), () -> relay(pod, name, prefix)));
    }

    private void relay(ObjectRef pod, String container, String prefix) {
        try {
            logs.follow(pod, container, line -> pass(prefix + line));
        } catch (BerthException e) {
            pass(prefix + "(no more logs: " + e.getMessage() + ")");
        }
    }

    private synchronized void pass(String line) {
        if (!closed) {
            receiver.accept(line);
        }
    }
}
