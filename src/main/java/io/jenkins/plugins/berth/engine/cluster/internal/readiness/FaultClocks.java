package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** How long each fault of one object has lasted without progress. */
final class FaultClocks {
    /** After a rollback, a Deployment can carry its predecessor's missed deadline for a moment. */
    private static final Duration CONFIRMATION = Duration.ofSeconds(10);

    private static final List<String> COUNTS =
            List.of("updatedReplicas", "readyReplicas", "updatedNumberScheduled", "numberReady", "succeeded");

    private final Optional<Duration> grace;
    private final Map<String, Deadline> ends = new HashMap<>();
    private final Set<List<Long>> countsSeen = new HashSet<>();

    FaultClocks(Optional<Duration> grace) {
        this.grace = grace;
    }

    /** The fault that ends the wait, if one does. */
    Optional<Fault> fatal(AwaitedObjects.Item item, List<Fault> faults) {
        if (item.live().filter(this::hasProgressed).isPresent()) {
            ends.clear();
        }
        Set<String> lasting = faults.stream()
                .filter(fault -> fault.outlook() != Fault.Outlook.PASSING)
                .map(Fault::key)
                .collect(Collectors.toSet());
        // A crashing container is not down all the time, so its clock goes on while it tries again.
        ends.keySet().removeIf(key -> !lasting.contains(key) && !Faults.isCrash(key));
        return faults.stream().filter(this::isOverdue).findFirst();
    }

    /** Only counts that were not seen before, since a crashing pod may turn ready again and again. */
    private boolean hasProgressed(Map<String, Object> live) {
        return countsSeen.add(COUNTS.stream()
                .map(field -> Tree.of(live, "status", field).number(0))
                .toList());
    }

    private boolean isOverdue(Fault fault) {
        Optional<Duration> allowed =
                switch (fault.outlook()) {
                    case HOPELESS -> Optional.of(Duration.ZERO);
                    case GIVEN_UP -> grace.or(() -> Optional.of(CONFIRMATION));
                    case STUCK -> grace;
                    case PASSING -> Optional.empty();
                };
        return allowed.map(time -> ends.computeIfAbsent(fault.key(), first -> Deadline.after(time))
                        .hasPassed())
                .orElse(false);
    }
}
