package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Notices when a container of a workload restarts. Jobs are left out, since trying again is how they work. */
final class Restarts {
    record Restart(AwaitedObjects.Item item, Fault fault) {}

    private final WorkloadPods pods;
    private final Map<String, Long> restarts = new HashMap<>();

    Restarts(WorkloadPods pods) {
        this.pods = pods;
    }

    Optional<Restart> sinceLastLook(List<AwaitedObjects.Item> items) {
        Optional<Restart> found = Optional.empty();
        for (AwaitedObjects.Item item : items) {
            if (!HealthRules.isJob(item.ref())) {
                for (Map<String, Object> pod : item.live().map(pods::current).orElse(List.of())) {
                    Optional<Restart> restart = sinceLastLook(pod).map(fault -> new Restart(item, fault));
                    found = found.or(() -> restart);
                }
            }
        }
        pods.requireVisible();
        return found;
    }

    private Optional<Fault> sinceLastLook(Map<String, Object> pod) {
        boolean restartsAlways = Tree.of(pod, "spec", "restartPolicy").string().equals("Always");
        List<Tree> regular = Tree.of(pod, "status", "containerStatuses").items();
        Optional<Fault> found = Optional.empty();
        for (Tree container : WorkloadPods.containers(pod)) {
            String name = container.at("name").string();
            // The count rises only after the back-off.
            boolean down = restartsAlways
                    && regular.contains(container)
                    && container.at("state", "terminated").exists();
            boolean backingOff = container.at("state", "waiting").exists()
                    && container.at("lastState", "terminated").exists();
            long count = container.at("restartCount").number(0) + (down || backingOff ? 1 : 0);
            Long before = restarts.put(Tree.of(pod, "metadata", "uid").string() + name, count);
            if (before != null && count > before) {
                found = Optional.of(
                        new Fault("container " + name + " has restarted", Fault.Outlook.PASSING, Optional.of(pod)));
            }
        }
        return found;
    }
}
