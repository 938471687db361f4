package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A state of a pod that seldom passes by itself. The summary stays the same for as long as the fault does. */
record PodFault(String summary) {
    /** Init containers first, as they run. */
    static List<Tree> containers(Map<String, Object> pod) {
        List<Tree> statuses =
                new ArrayList<>(Tree.of(pod, "status", "initContainerStatuses").items());
        statuses.addAll(Tree.of(pod, "status", "containerStatuses").items());
        return statuses;
    }

    static Optional<PodFault> of(Map<String, Object> pod, Supplier<List<Map<String, Object>>> mountFailures) {
        for (Tree container : containers(pod)) {
            String problem =
                    switch (container.at("state", "waiting", "reason").string()) {
                        case "ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull" ->
                            "cannot pull the image " + container.at("image").string();
                        case "CrashLoopBackOff" -> "keeps crashing";
                        case "CreateContainerConfigError", "CreateContainerError", "RunContainerError" ->
                            "cannot be started";
                        default -> "";
                    };
            if (!problem.isEmpty()) {
                return Optional.of(
                        new PodFault("container " + container.at("name").string() + " " + problem));
            }
        }
        return isSettingUp(pod) && mountFailures.get().stream().anyMatch(PodFault::namesSomethingMissing)
                ? Optional.of(new PodFault("a volume needs a Secret or ConfigMap that is missing"))
                : Optional.empty();
    }

    /** Events outlive their cause, so they count only until the volumes are mounted. */
    private static boolean isSettingUp(Map<String, Object> pod) {
        return Tree.of(pod, "status", "phase").string().equals("Pending")
                && !HealthRules.holds(HealthRules.condition(pod, "PodReadyToStartContainers"))
                && containers(pod).stream()
                        .allMatch(container -> container.at("state", "waiting").exists());
    }

    private static boolean namesSomethingMissing(Map<String, Object> event) {
        String message = Tree.of(event, "message").string();
        return message.endsWith("\" not found") || message.contains("references non-existent");
    }
}
