package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.NotReadyException;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What a wait tells the user: what it is waiting for, each fault as soon as it is known, and how it ended. */
public final class WaitReport {
    private static final Duration SHORTEST_INTERVAL = Duration.ofSeconds(1);
    private static final Duration REMINDER = Duration.ofSeconds(30);
    private static final int MOST_NAMED = 5;
    private static final int MOST_DIAGNOSED = 3;
    private static final int MOST_SHOWN_IN_FULL = 10;

    private final Events events;
    private final Supplier<Diagnosis> diagnosis;
    private final Set<String> shown = new HashSet<>();
    private final Map<ObjectRef, Fault> latest = new HashMap<>();
    private String reported = "";
    private Deadline nextReport = Deadline.after(Duration.ZERO);
    private Deadline nextReminder = Deadline.never();

    public WaitReport(Events events, Supplier<Diagnosis> diagnosis) {
        this.events = events;
        this.diagnosis = diagnosis;
    }

    void waitingFor(List<AwaitedObjects.Item> items) {
        String line = "Waiting for " + names(items);
        if ((line.equals(reported) ? nextReminder : nextReport).hasPassed()) {
            events.progress(line);
            reported = line;
            nextReport = Deadline.after(SHORTEST_INTERVAL);
            nextReminder = Deadline.after(REMINDER);
        }
    }

    void watchingUntil(Deadline end) {
        events.progress("All objects are ready; watching for " + end + " that no container restarts");
    }

    /** Replicas fail alike, so each kind of fault is shown once for an object. */
    void faults(ObjectRef object, List<Fault> faults) {
        if (faults.isEmpty()) {
            // Between two crashes there may be no fault to see.
            latest.computeIfPresent(object, (same, fault) -> Faults.isCrash(fault.key()) ? fault : null);
            return;
        }
        Fault worst = faults.get(0);
        latest.put(object, worst);
        if (worst.outlook() != Fault.Outlook.GIVEN_UP && shown.add(object + worst.summary())) {
            String details = shown.size() > MOST_SHOWN_IN_FULL || worst.pod().isEmpty()
                    ? ""
                    : diagnosis.get().of(object, worst.pod().stream().toList());
            events.warning(object + ": " + worst.summary() + "; still waiting" + details);
        }
    }

    NotReadyException failure(ObjectRef object, Fault fault, List<Map<String, Object>> pods) {
        return notReady(
                object + " failed: " + fault.summary()
                        + diagnosis.get().of(object, fault.pod().map(List::of).orElse(pods)),
                List.of(object));
    }

    NotReadyException timeout(Deadline deadline, List<AwaitedObjects.Item> items) {
        return notReady(
                timedOut(deadline, items),
                items.stream().map(AwaitedObjects.Item::ref).toList());
    }

    NotReadyException timeout(Deadline deadline, List<AwaitedObjects.Item> items, WorkloadPods pods) {
        StringBuilder message = new StringBuilder(timedOut(deadline, items));
        List<AwaitedObjects.Item> faultyFirst = items.stream()
                .sorted(Comparator.comparing(item -> !latest.containsKey(item.ref())))
                .limit(MOST_DIAGNOSED)
                .toList();
        for (AwaitedObjects.Item item : faultyFirst) {
            Optional<Fault> fault = Optional.ofNullable(latest.get(item.ref()));
            fault.ifPresent(found -> message.append("\n" + item.ref() + ": " + found.summary()));
            message.append(diagnosis
                    .get()
                    .of(item.ref(), fault.flatMap(Fault::pod).map(List::of).orElseGet(() -> item.live()
                            .map(pods::all)
                            .orElse(List.of()))));
        }
        return notReady(
                message.toString(), items.stream().map(AwaitedObjects.Item::ref).toList());
    }

    private static NotReadyException notReady(String message, List<ObjectRef> objects) {
        NotReadyException exception = new NotReadyException(message);
        Failure failure = exception.failure();
        for (ObjectRef object : objects) {
            failure = failure.concerning(object);
        }
        return exception.with(failure);
    }

    private static String timedOut(Deadline deadline, List<AwaitedObjects.Item> items) {
        return "timed out after " + deadline + " waiting for " + names(items);
    }

    private static String names(List<AwaitedObjects.Item> items) {
        String named = items.stream().limit(MOST_NAMED).map(Object::toString).collect(Collectors.joining(", "));
        return items.size() > MOST_NAMED ? named + " and " + (items.size() - MOST_NAMED) + " more" : named;
    }
}
