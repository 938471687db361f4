package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.cli.sandbox.node.Pod.Container;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Works out a whole pod's status from the stage of one container, its subject. Pure. */
record PodStatuses(Pod pod, Container subject, Stage stage, int restarts, Instant started, Instant now) {
    static String timestamp(Instant instant) {
        return instant.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    static Map<String, Object> unschedulable(Pod pod, String message, Instant now) {
        Map<String, Object> status = Tree.copy(pod.at("status").map());
        put(
                status,
                Map.of("type", "PodScheduled", "status", "False", "reason", "Unschedulable", "message", message),
                now);
        return status;
    }

    Map<String, Object> status(String podIp) {
        Map<String, Object> status = Tree.copy(pod.at("status").map());
        status.put("phase", phase());
        status.putIfAbsent("startTime", timestamp(now));
        status.put("hostIP", SimulatedNode.ADDRESS);
        status.put("hostIPs", List.of(Map.of("ip", SimulatedNode.ADDRESS)));
        status.put("podIP", podIp);
        status.put("podIPs", List.of(Map.of("ip", podIp)));
        status.put(
                "containerStatuses",
                pod.containers().stream().map(this::statusOf).toList());
        if (!pod.initContainers().isEmpty()) {
            status.put(
                    "initContainerStatuses",
                    pod.initContainers().stream().map(this::statusOf).toList());
        }
        boolean ready = pod.containers().stream().map(this::stageOf).allMatch(new Stage.Running(true)::equals);
        String whyNot =
                switch (phase()) {
                    case "Succeeded" -> "PodCompleted";
                    case "Failed" -> "PodFailed";
                    default -> "ContainersNotReady";
                };
        boolean creating =
                stage instanceof Stage.Waiting waiting && waiting.reason().equals("ContainerCreating");
        put(status, Map.of("type", "PodReadyToStartContainers", "status", creating ? "False" : "True"), now);
        put(status, met("PodScheduled"), now);
        put(status, initializing() ? unmet("Initialized", "ContainersNotInitialized") : met("Initialized"), now);
        put(status, ready ? met("ContainersReady") : unmet("ContainersReady", whyNot), now);
        put(status, ready ? met("Ready") : unmet("Ready", whyNot), now);
        return status;
    }

    private boolean initializing() {
        return subject.runsFirst() && !stage.equals(new Stage.Exited(0));
    }

    private String phase() {
        if (stage instanceof Stage.Exited exited && exited.exitCode() != 0) {
            return "Failed";
        }
        if (initializing() || stage instanceof Stage.Waiting) {
            return "Pending";
        }
        return stageOf(pod.containers().get(0)) instanceof Stage.Exited ? "Succeeded" : "Running";
    }

    private Stage stageOf(Container container) {
        if (container.equals(subject)) {
            return stage;
        }
        List<Container> order = pod.allContainers();
        if (initializing() && order.indexOf(container) > order.indexOf(subject)) {
            return new Stage.Waiting("PodInitializing", "", Optional.empty());
        }
        boolean podGoesOn = subject.runsFirst() && pod.restartPolicy().equals("Always");
        boolean ended = container.runsFirst() || (stage instanceof Stage.Exited && !podGoesOn);
        return ended ? new Stage.Exited(0) : new Stage.Running(true);
    }

    private Map<String, Object> statusOf(Container container) {
        Tree before = pod.statusOf(container.name());
        Stage own = stageOf(container);
        Tree ended = before.at("state", "terminated");
        if (isFinal(container, own, ended)) {
            return before.map();
        }
        Map<String, Object> status = new HashMap<>();
        status.put("name", container.name());
        status.put("image", container.image());
        status.put("imageID", "");
        status.put("ready", own.equals(container.runsFirst() ? new Stage.Exited(0) : new Stage.Running(true)));
        status.put("started", own instanceof Stage.Running);
        status.put("state", state(container, own));
        long count = Math.max(before.at("restartCount").number(0), container.equals(subject) ? restarts : 0);
        status.put("restartCount", count);
        status.put("lastState", lastState(before, own, count));
        return status;
    }

    private boolean isFinal(Container container, Stage own, Tree ended) {
        boolean sameRun =
                restarts <= pod.statusOf(container.name()).at("restartCount").number(0);
        long exitCode = ended.at("exitCode").number(-1);
        return own.equals(new Stage.Exited((int) exitCode))
                || (own instanceof Stage.Crashed && ended.exists() && sameRun)
                || (container.runsFirst() && exitCode == 0);
    }

    private Map<String, Object> lastState(Tree before, Stage own, long count) {
        if (before.at("state", "terminated").exists()) {
            return before.at("state").map();
        }
        boolean known = before.at("lastState", "terminated").exists()
                && count == before.at("restartCount").number(0);
        return own instanceof Stage.BackingOff loop && !known
                ? terminated(loop.exitCode())
                : before.at("lastState").map();
    }

    private Map<String, Object> state(Container container, Stage own) {
        if (own instanceof Stage.Waiting waiting) {
            return waiting(waiting.reason(), waiting.message());
        }
        if (own instanceof Stage.BackingOff loop) {
            return waiting(
                    "CrashLoopBackOff",
                    "back-off " + loop.backOff().toSeconds() + "s restarting failed container=" + container.name()
                            + " pod=" + pod.inKubeletsWords());
        }
        if (own instanceof Stage.Crashed crashed) {
            return terminated(crashed.exitCode());
        }
        return own instanceof Stage.Exited exited
                ? terminated(exited.exitCode())
                : Map.of("running", Map.of("startedAt", timestamp(started)));
    }

    private static Map<String, Object> waiting(String reason, String message) {
        return Map.of(
                "waiting", message.isEmpty() ? Map.of("reason", reason) : Map.of("reason", reason, "message", message));
    }

    private Map<String, Object> terminated(long exitCode) {
        String reason = exitCode == 0 ? "Completed" : "Error";
        return Map.of(
                "terminated",
                Map.of(
                        "exitCode",
                        exitCode,
                        "reason",
                        reason,
                        "startedAt",
                        timestamp(started),
                        "finishedAt",
                        timestamp(now)));
    }

    private static Map<String, Object> met(String type) {
        return Map.of("type", type, "status", "True");
    }

    private static Map<String, Object> unmet(String type, String reason) {
        return Map.of("type", type, "status", "False", "reason", reason);
    }

    /** A condition that has not changed keeps its time of transition. */
    private static void put(Map<String, Object> status, Map<String, Object> condition, Instant now) {
        List<Object> conditions = new ArrayList<>(Tree.of(status, "conditions").list());
        if (conditions.stream().noneMatch(old -> Tree.of(old).map().entrySet().containsAll(condition.entrySet()))) {
            Map<String, Object> dated = new HashMap<>(condition);
            dated.put("lastTransitionTime", timestamp(now));
            conditions.removeIf(old -> Tree.of(old, "type").equals(Tree.of(condition, "type")));
            conditions.add(dated);
            status.put("conditions", conditions);
        }
    }
}
