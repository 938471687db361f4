package io.jenkins.plugins.berth.cli.sandbox.node;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.HostIP;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodConditionBuilder;
import io.fabric8.kubernetes.api.model.PodIP;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out a whole pod's status from the stage of one container, its subject. Pure. */
record PodStatuses(Pod pod, Container subject, Stage stage, Instant started, Instant now) {
    static String timestamp(Instant instant) {
        return instant.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    /** True of an init container that is not a sidecar. */
    static boolean runsFirst(Container container, Pod pod) {
        return pod.getSpec().getInitContainers().contains(container) && container.getRestartPolicy() == null;
    }

    static boolean hasEnded(Pod pod) {
        return List.of("Succeeded", "Failed").contains(pod.getStatus().getPhase());
    }

    static Optional<ContainerStatus> reported(Pod pod, String container) {
        return Stream.concat(
                        pod.getStatus().getInitContainerStatuses().stream(),
                        pod.getStatus().getContainerStatuses().stream())
                .filter(status -> status.getName().equals(container))
                .findFirst();
    }

    static PodStatus unschedulable(Pod pod, String message, Instant now) {
        List<PodCondition> conditions = new ArrayList<>(pod.getStatus().getConditions());
        put(conditions, unmet("PodScheduled", "Unschedulable").withMessage(message), now);
        return new PodStatusBuilder(pod.getStatus()).withConditions(conditions).build();
    }

    PodStatus status(String podIp) {
        List<ContainerStatus> containers = statuses(pod.getSpec().getContainers());
        boolean ready = containers.stream().allMatch(ContainerStatus::getReady);
        String whyNot = phase().equals("Succeeded") ? "PodCompleted" : "ContainersNotReady";
        List<PodCondition> conditions = new ArrayList<>(pod.getStatus().getConditions());
        put(conditions, met("PodScheduled"), now);
        put(conditions, initializing() ? unmet("Initialized", "ContainersNotInitialized") : met("Initialized"), now);
        put(conditions, ready ? met("ContainersReady") : unmet("ContainersReady", whyNot), now);
        put(conditions, ready ? met("Ready") : unmet("Ready", whyNot), now);
        return new PodStatusBuilder(pod.getStatus())
                .withPhase(phase())
                .withConditions(conditions)
                .withStartTime(
                        Optional.ofNullable(pod.getStatus().getStartTime()).orElse(timestamp(now)))
                .withHostIP(SimulatedNode.ADDRESS)
                .withHostIPs(new HostIP(SimulatedNode.ADDRESS))
                .withPodIP(podIp)
                .withPodIPs(new PodIP(podIp))
                .withInitContainerStatuses(statuses(pod.getSpec().getInitContainers()))
                .withContainerStatuses(containers)
                .build();
    }

    private boolean initializing() {
        return runsFirst(subject, pod) && !stage.equals(new Stage.Exited(0));
    }

    private String phase() {
        if (stage instanceof Stage.Exited exited && exited.exitCode() != 0) {
            return "Failed";
        }
        if (initializing() || stage instanceof Stage.Waiting) {
            return "Pending";
        }
        return stageOf(pod.getSpec().getContainers().get(0)) instanceof Stage.Exited ? "Succeeded" : "Running";
    }

    private Stage stageOf(Container container) {
        if (container.equals(subject)) {
            return stage;
        }
        List<Container> order = Script.containers(pod);
        if (initializing() && order.indexOf(container) > order.indexOf(subject)) {
            return new Stage.Waiting("PodInitializing", "", Optional.empty());
        }
        boolean podGoesOn =
                runsFirst(subject, pod) && pod.getSpec().getRestartPolicy().equals("Always");
        boolean ended = runsFirst(container, pod) || (stage instanceof Stage.Exited && !podGoesOn);
        return ended ? new Stage.Exited(0) : new Stage.Running(true);
    }

    private List<ContainerStatus> statuses(List<Container> containers) {
        return containers.stream().map(this::statusOf).toList();
    }

    private ContainerStatus statusOf(Container container) {
        Optional<ContainerStatus> before = reported(pod, container.getName());
        if (before.filter(status -> status.getState().getTerminated() != null).isPresent()) {
            return before.get();
        }
        ContainerStatusBuilder status = new ContainerStatusBuilder()
                .withName(container.getName())
                .withImage(container.getImage())
                .withImageID("")
                .withReady(false)
                .withStarted(false)
                .withRestartCount(before.map(ContainerStatus::getRestartCount).orElse(0))
                .withLastState(before.map(ContainerStatus::getLastState).orElseGet(ContainerState::new));
        Stage own = stageOf(container);
        if (own instanceof Stage.Waiting waiting) {
            status.withState(waiting(waiting.reason(), waiting.message()));
        } else if (own instanceof Stage.Running running) {
            status.withStarted(true)
                    .withReady(running.ready() && !runsFirst(container, pod))
                    .withState(new ContainerStateBuilder()
                            .withNewRunning(timestamp(started))
                            .build());
        } else if (own instanceof Stage.Exited exited) {
            status.withReady(exited.exitCode() == 0 && runsFirst(container, pod))
                    .withState(terminated(exited.exitCode()));
        } else if (own instanceof Stage.CrashLooping loop) {
            if (status.getRestartCount() < loop.restarts()) {
                status.withRestartCount(loop.restarts()).withLastState(terminated(loop.exitCode()));
            }
            status.withState(waiting(
                    "CrashLoopBackOff",
                    "back-off " + loop.backOff().toSeconds() + "s restarting failed container=" + container.getName()
                            + " pod=" + pod.getMetadata().getName()));
        }
        return status.build();
    }

    private static ContainerState waiting(String reason, String message) {
        return new ContainerStateBuilder()
                .withNewWaiting(message.isEmpty() ? null : message, reason)
                .build();
    }

    private ContainerState terminated(int exitCode) {
        return new ContainerStateBuilder()
                .withNewTerminated()
                .withExitCode(exitCode)
                .withReason(exitCode == 0 ? "Completed" : "Error")
                .withStartedAt(timestamp(started))
                .withFinishedAt(timestamp(now))
                .endTerminated()
                .build();
    }

    private static PodConditionBuilder met(String type) {
        return new PodConditionBuilder().withType(type).withStatus("True");
    }

    private static PodConditionBuilder unmet(String type, String reason) {
        return new PodConditionBuilder().withType(type).withStatus("False").withReason(reason);
    }

    /** A condition that has not changed keeps its time of transition. */
    private static void put(List<PodCondition> conditions, PodConditionBuilder wanted, Instant now) {
        conditions.removeIf(old ->
                old.getType().equals(wanted.getType()) && !old.getStatus().equals(wanted.getStatus()));
        if (conditions.stream().noneMatch(old -> old.getType().equals(wanted.getType()))) {
            conditions.add(wanted.withLastTransitionTime(timestamp(now)).build());
        }
    }
}
