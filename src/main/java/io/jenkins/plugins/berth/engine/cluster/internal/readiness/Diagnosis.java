package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Health;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What one would look up by hand about an object that is not ready: its pod's state, events and last log lines. */
public final class Diagnosis {
    private static final int LOG_LINES = 20;
    private static final int EVENTS = 8;

    private final Cluster cluster;
    private final PodLogs logs;
    private final StringBuilder text = new StringBuilder();

    public Diagnosis(Cluster cluster, PodLogs logs) {
        this.cluster = cluster;
        this.logs = logs;
    }

    /** Indented lines, each after a line break; replicas fail alike, so only the newest bad pod is described. */
    String of(ObjectRef object, List<Map<String, Object>> pods) {
        Optional<Map<String, Object>> worst = pods.stream()
                .filter(pod -> !Health.of(pod).isReady() || HealthRules.runsOnce(object) || hasRestarted(pod))
                .max(Comparator.comparing(
                        pod -> Tree.of(pod, "metadata", "creationTimestamp").string()));
        if (worst.isPresent()) {
            // The watch of pods may be behind the watch of their owner.
            describe(attempt(() -> cluster.get(ObjectRef.of(worst.get())))
                    .flatMap(pod -> pod)
                    .orElse(worst.get()));
        } else {
            section("  ", "Events of " + object, events(object, "type=Warning"));
        }
        return text.toString();
    }

    private static boolean hasRestarted(Map<String, Object> pod) {
        return WorkloadPods.containers(pod).stream()
                .anyMatch(container -> container.at("restartCount").number(0) > 0);
    }

    private void describe(Map<String, Object> pod) {
        ObjectRef ref = ObjectRef.of(pod);
        text.append("\n  ")
                .append(ref)
                .append(" is ")
                .append(Tree.of(pod, "status", "phase").string("Pending"));
        Tree scheduled = HealthRules.condition(pod, "PodScheduled");
        if (scheduled.exists() && !HealthRules.holds(scheduled)) {
            text.append(": ").append(HealthRules.explain(scheduled));
        }
        List<Tree> troubled = WorkloadPods.containers(pod).stream()
                .filter(Diagnosis::isTroubled)
                .toList();
        troubled.forEach(container -> text.append("\n    container ")
                .append(container.at("name").string())
                .append(' ')
                .append(state(container)));
        section(
                "    ",
                "Events",
                events(
                        ref,
                        "involvedObject.uid=" + Tree.of(pod, "metadata", "uid").string()));
        for (Tree container : troubled) {
            section("    ", "Last log lines of " + container.at("name").string(), log(ref, container));
        }
    }

    private static boolean isTroubled(Tree container) {
        boolean done = container.at("state", "terminated", "exitCode").number(-1) == 0
                && (container.at("ready").isTrue()
                        || container.at("restartCount").number(0) == 0);
        return !done && !container.at("state", "waiting", "reason").string().equals("PodInitializing");
    }

    private static String state(Tree container) {
        Tree state = container.at("state");
        if (state.at("terminated").exists()) {
            return "ended with " + exit(state.at("terminated"));
        }
        Tree last = container.at("lastState", "terminated");
        String now = state.at("waiting").exists()
                ? "is waiting: " + HealthRules.explain(state.at("waiting"))
                : container.at("ready").isTrue() ? "is running" : "is running, but not ready";
        return last.exists() ? now + "; it last ended with " + exit(last) : now;
    }

    private static String exit(Tree terminated) {
        String reason = HealthRules.explain(terminated);
        return "exit code " + terminated.at("exitCode").number(0) + (reason.isEmpty() ? "" : " (" + reason + ")");
    }

    private List<String> events(ObjectRef object, String selector) {
        Query query = Query.of("v1", "Event")
                .in(object.namespace().isEmpty() ? "default" : object.namespace())
                .where("involvedObject.kind=" + object.kind() + ",involvedObject.name=" + object.name())
                .where(selector);
        List<String> lines = attempt(() -> cluster.list(query)).orElse(List.of()).stream()
                .map(Tree::new)
                .sorted(Comparator.comparing(event ->
                        event.at("lastTimestamp").string(event.at("eventTime").string())))
                .map(event -> event.at("type").string() + " " + HealthRules.explain(event))
                .distinct()
                .toList();
        return lines.subList(Math.max(0, lines.size() - EVENTS), lines.size());
    }

    private List<String> log(ObjectRef pod, Tree container) {
        String name = container.at("name").string();
        boolean ranBefore = container.at("lastState", "terminated").exists();
        if (container.at("state", "waiting").exists() && !ranBefore) {
            return List.of();
        }
        // A container that has only just started again has not yet said why it fails.
        Optional<List<String>> previous =
                ranBefore && container.at("state", "running").exists()
                        ? attempt(() -> logs.tailOfPreviousRun(pod, name, LOG_LINES))
                        : Optional.empty();
        return previous.filter(lines -> !lines.isEmpty())
                .or(() -> attempt(() -> logs.tail(pod, name, LOG_LINES)))
                .orElse(List.of());
    }

    private void section(String indent, String title, List<String> lines) {
        if (!lines.isEmpty()) {
            text.append('\n').append(indent).append(title).append(':');
            lines.forEach(line -> text.append('\n').append(indent).append("  ").append(line));
        }
    }

    private static <T> Optional<T> attempt(Supplier<T> lookUp) {
        try {
            return Optional.of(lookUp.get());
        } catch (ApiException | UnreachableException e) {
            return Optional.empty();
        }
    }
}
