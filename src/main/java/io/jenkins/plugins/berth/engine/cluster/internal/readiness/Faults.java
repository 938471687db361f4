package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.cluster.Health;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.internal.readiness.Fault.Outlook;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Finds what holds an object back, by its present state and that of its pods. */
public final class Faults {
    private static final String CRASHING = " keeps crashing";

    private final WorkloadPods pods;

    public Faults(WorkloadPods pods) {
        this.pods = pods;
    }

    /** The worst fault among the object's pods, in a few words. */
    public Optional<String> summaryOf(Map<String, Object> live) {
        return ofPods(live).min(Comparator.comparing(Fault::outlook)).map(Fault::summary);
    }

    /** The worst comes first. */
    List<Fault> of(AwaitedObjects.Item item) {
        Stream<Fault> ofPods = item.live().stream().flatMap(this::ofPods);
        return Stream.concat(ofObject(item).stream(), ofPods)
                .sorted(Comparator.comparing(Fault::outlook))
                .toList();
    }

    static boolean isCrash(String faultKey) {
        return faultKey.endsWith(CRASHING);
    }

    private Optional<Fault> ofObject(AwaitedObjects.Item item) {
        if (item.health().state() == Health.State.FAILED) {
            // Somebody may yet bring back what was deleted, or a claim's volume.
            boolean mendable = item.live().isEmpty() || item.ref().kind().equals("PersistentVolumeClaim");
            Outlook outlook = item.hasFailedForGood() ? Outlook.HOPELESS : mendable ? Outlook.STUCK : Outlook.GIVEN_UP;
            return Optional.of(Fault.ofObject(item.health().detail(), outlook));
        }
        Tree refusal = HealthRules.condition(item.live().orElse(Map.of()), "ReplicaFailure");
        if (!HealthRules.holds(refusal)) {
            return Optional.empty();
        }
        // Each attempt is for a pod of another name.
        String summary = HealthRules.explain(refusal).replaceFirst("pods \"[^\"]*\" is ", "its pods are ");
        boolean awaitsRoom = summary.contains("exceeded quota")
                && pods.areAnyTerminating(item.ref().namespace());
        return Optional.of(Fault.ofObject(summary, awaitsRoom ? Outlook.PASSING : Outlook.STUCK));
    }

    private Stream<Fault> ofPods(Map<String, Object> workload) {
        return pods.current(workload).stream().filter(pod -> !hasEnded(pod)).flatMap(this::ofPod);
    }

    private Stream<Fault> ofPod(Map<String, Object> pod) {
        Tree scheduled = HealthRules.condition(pod, "PodScheduled");
        if (scheduled.at("reason").string().equals("Unschedulable")) {
            // A node may be on its way.
            return Stream.of(new Fault("a pod cannot be scheduled", Outlook.PASSING, Optional.of(pod)));
        }
        Stream<Fault> ofContainers =
                WorkloadPods.containers(pod).stream().flatMap(container -> ofContainer(pod, container).stream());
        return Stream.concat(ofContainers, ofVolumes(pod).stream());
    }

    private Optional<Fault> ofContainer(Map<String, Object> pod, Tree container) {
        String name = "container " + container.at("name").string();
        String cannotPull =
                name + " cannot pull the image " + container.at("image").string();
        Tree waiting = container.at("state", "waiting");
        BiFunction<String, Outlook, Optional<Fault>> fault =
                (summary, outlook) -> Optional.of(new Fault(summary, outlook, Optional.of(pod)));
        return switch (waiting.at("reason").string()) {
            case "InvalidImageName" -> fault.apply(cannotPull, Outlook.HOPELESS);
            case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull" -> fault.apply(cannotPull, Outlook.STUCK);
            case "CreateContainerConfigError", "CreateContainerError" ->
                fault.apply(
                        name + " cannot be started", hasArrivedSince(pod, waiting) ? Outlook.PASSING : Outlook.STUCK);
            case "CrashLoopBackOff", "RunContainerError" -> fault.apply(name + CRASHING, Outlook.STUCK);
            default -> betweenBackOffs(container).flatMap(outlook -> fault.apply(name + CRASHING, outlook));
        };
    }

    /** A kubelet shows a crashing container as ended for much of its back-off, and as running while it tries again. */
    private static Optional<Outlook> betweenBackOffs(Tree container) {
        long restarts = container.at("restartCount").number(0);
        if (container.at("state", "terminated", "exitCode").number(0) != 0) {
            return restarts >= 1 ? Optional.of(Outlook.STUCK) : Optional.empty();
        }
        boolean tryingAgain = container.at("state", "running").exists()
                && !container.at("ready").isTrue();
        return tryingAgain && restarts >= 2 ? Optional.of(Outlook.PASSING) : Optional.empty();
    }

    private boolean hasArrivedSince(Map<String, Object> pod, Tree waiting) {
        return namesSomethingMissing(waiting)
                && firstMissing(pod, PodReferences.ofEnvironment(pod)).isEmpty();
    }

    /** A kubelet's event outlives its cause by up to two minutes, so the Secret or ConfigMap itself is looked up. */
    private Optional<Fault> ofVolumes(Map<String, Object> pod) {
        if (!isSettingUp(pod)
                || pods.mountFailures(pod).stream().map(Tree::new).noneMatch(Faults::namesSomethingMissing)) {
            return Optional.empty();
        }
        return firstMissing(pod, PodReferences.ofVolumes(pod))
                .map(missing ->
                        new Fault("a volume needs " + missing + ", which is missing", Outlook.STUCK, Optional.of(pod)));
    }

    private Optional<PodReferences.Reference> firstMissing(
            Map<String, Object> pod, List<PodReferences.Reference> references) {
        String namespace = ObjectRef.of(pod).namespace();
        return references.stream()
                .filter(reference -> pods.find(new ObjectRef("v1", reference.kind(), namespace, reference.name()))
                        .filter(reference::isMetBy)
                        .isEmpty())
                .findFirst();
    }

    private static boolean isSettingUp(Map<String, Object> pod) {
        return !HealthRules.holds(HealthRules.condition(pod, "PodReadyToStartContainers"))
                && WorkloadPods.containers(pod).stream()
                        .allMatch(container -> container.at("state", "waiting").exists());
    }

    private static boolean hasEnded(Map<String, Object> pod) {
        return List.of("Succeeded", "Failed")
                .contains(Tree.of(pod, "status", "phase").string());
    }

    private static boolean namesSomethingMissing(Tree eventOrState) {
        return Stream.of("\" not found", "references non-existent", "couldn't find key")
                .anyMatch(eventOrState.at("message").string()::contains);
    }
}
