package io.jenkins.plugins.berth.cli.operator;

import io.jenkins.plugins.berth.cli.operator.internal.ansible.RunResult;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Edits a resource's status conditions as tools written for ansible-operator expect. Others' conditions stay. */
final class Conditions {
    private static final String RUNNING = "Running";
    private static final String SUCCESSFUL = "Successful";
    private static final String FAILURE = "Failure";

    private final Map<String, Object> byType = new LinkedHashMap<>();
    private final Instant now;

    Conditions(Tree status, Instant now) {
        status.at("conditions")
                .items()
                .forEach(each -> byType.put(each.at("type").string(), each.map()));
        this.now = now.truncatedTo(ChronoUnit.SECONDS);
    }

    List<Object> started() {
        set(RUNNING, "True", RUNNING, "Running reconciliation", Map.of());
        if (byType.containsKey(SUCCESSFUL)) {
            clear(SUCCESSFUL);
        }
        return List.copyOf(byType.values());
    }

    List<Object> ended(RunResult result) {
        if (result.failure() == null) {
            set(RUNNING, "True", SUCCESSFUL, "Awaiting next reconciliation", result.counts());
            set(SUCCESSFUL, "True", SUCCESSFUL, "Last reconciliation succeeded", Map.of());
            clear(FAILURE);
        } else {
            set(RUNNING, "False", RUNNING, "Running reconciliation", Map.of());
            clear(SUCCESSFUL);
            set(FAILURE, "True", "Failed", result.failure(), result.counts());
        }
        return List.copyOf(byType.values());
    }

    private void clear(String type) {
        set(type, "False", "", "", Map.of());
    }

    private void set(String type, String status, String reason, String message, Map<String, Object> counts) {
        Tree before = Tree.of(byType.get(type));
        String since = before.at("status").string().equals(status)
                ? before.at("lastTransitionTime").string(now.toString())
                : now.toString();
        Map<String, Object> condition = new LinkedHashMap<>(Map.of(
                "type", type, "status", status, "reason", reason, "message", message, "lastTransitionTime", since));
        if (!counts.isEmpty()) {
            condition.put("ansibleResult", counts);
        }
        byType.put(type, condition);
    }
}
