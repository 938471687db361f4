package io.jenkins.plugins.berth.cli.sandbox.node;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.jenkins.plugins.berth.cli.sandbox.node.Script.Fault;
import io.jenkins.plugins.berth.engine.BerthException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Plays scheduler and kubelet: binds pods, takes them through their scripts and finishes their deletion. */
final class Pods implements Simulation<Pod> {
    private static final Duration FIRST_PULL = Duration.ofSeconds(1);
    private static final Duration SHORTEST_RECHECK = Duration.ofMillis(250);
    private static final Duration LONGEST_RECHECK = Duration.ofSeconds(30);
    private static final int TERMINATED_BY_SIGNAL = 143;

    private final KubernetesClient client;
    private final Clock clock;
    private final Map<String, PodRun> runs = new ConcurrentHashMap<>();
    private final AtomicInteger addresses = new AtomicInteger();

    Pods(KubernetesClient client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    Optional<Instant> started(Pod pod) {
        return Optional.ofNullable(runs.get(pod.getMetadata().getUid())).flatMap(PodRun::started);
    }

    /** The pod with the status last sent for it, which a client may see before the node's own watch does. */
    Pod latest(Pod watched) {
        return Optional.ofNullable(runs.get(watched.getMetadata().getUid()))
                .flatMap(PodRun::status)
                .map(status -> new Pod(
                        watched.getApiVersion(), watched.getKind(), watched.getMetadata(), watched.getSpec(), status))
                .orElse(watched);
    }

    @Override
    public void forget(Pod deleted) {
        runs.remove(deleted.getMetadata().getUid());
    }

    @Override
    public Duration advance(Pod pod) {
        String node = pod.getSpec().getNodeName();
        if (node == null) {
            schedule(pod);
        } else if (node.equals(SimulatedNode.NAME)) {
            if (pod.isMarkedForDeletion()) {
                return stop(pod);
            }
            if (!PodStatuses.hasEnded(pod)) {
                return play(pod);
            }
        }
        return Annotations.NEVER;
    }

    private void schedule(Pod pod) {
        if (pod.isMarkedForDeletion() || !pod.getSpec().getSchedulingGates().isEmpty()) {
            return;
        }
        if (new Annotations(pod).text("fail").equals(Optional.of(Fault.UNSCHEDULABLE.word()))) {
            String message = "0/1 nodes are available: 1 Insufficient cpu.";
            warn(pod, new Warning("FailedScheduling", message));
            report(pod, PodStatuses.unschedulable(pod, message, clock.instant()));
            return;
        }
        Map<String, String> identity = Map.of(
                "name", pod.getMetadata().getName(), "uid", pod.getMetadata().getUid());
        client.raw(
                path(pod) + "/binding",
                "POST",
                Map.of("metadata", identity, "target", Map.of("name", SimulatedNode.NAME)));
    }

    private Duration play(Pod pod) {
        Script script;
        try {
            script = Script.of(pod);
        } catch (BerthException badAnnotation) {
            show(pod, firstContainer(pod), Stage.Waiting.misconfigured(badAnnotation.getMessage()));
            return Annotations.NEVER;
        }
        PodRun run = run(pod);
        if (run.started().isEmpty()) {
            Duration age = Duration.between(run.seen(), clock.instant());
            if (script.fault() == Fault.IMAGE_PULL) {
                return failToPull(pod, script.container(), age);
            }
            if (holdForMissingObject(pod, script)) {
                return Collections.min(List.of(SHORTEST_RECHECK.plus(age.dividedBy(8)), LONGEST_RECHECK));
            }
        }
        Instant now = clock.instant();
        Stage.Timed current = Stage.after(Duration.between(run.start(now), now), script, pod);
        if (script.fault() == Fault.NEVER_READY) {
            warn(pod, new Warning("Unhealthy", "Readiness probe failed: connection refused"));
        }
        show(pod, script.container(), current.stage());
        return current.remaining();
    }

    private Duration failToPull(Pod pod, Container container, Duration age) {
        String image = "\"" + container.getImage() + "\"";
        warn(pod, new Warning("Failed", "Failed to pull image " + image + ": not found"));
        if (age.compareTo(FIRST_PULL) < 0) {
            show(pod, container, new Stage.Waiting("ErrImagePull", "image " + image + ": not found", Optional.empty()));
            return FIRST_PULL.minus(age);
        }
        Warning warning = new Warning("Failed", "Error: ImagePullBackOff");
        show(
                pod,
                container,
                new Stage.Waiting("ImagePullBackOff", "Back-off pulling image " + image, Optional.of(warning)));
        return Annotations.NEVER;
    }

    private boolean holdForMissingObject(Pod pod, Script script) {
        References references = new References(client, pod);
        // Only on request: many charts mount a Secret that a hook makes, and here no hook really runs.
        Optional<String> volume =
                script.fault() == Fault.MISSING_VOLUME ? references.missingForVolumes() : Optional.empty();
        if (volume.isPresent()) {
            Optional<Warning> warning = Optional.of(new Warning("FailedMount", volume.get()));
            show(pod, script.container(), new Stage.Waiting("ContainerCreating", "", warning));
            return true;
        }
        for (Container container : Script.containers(pod)) {
            Optional<String> problem = references.missingForEnvironment(container);
            if (problem.isPresent()) {
                show(pod, container, Stage.Waiting.misconfigured(problem.get()));
                return true;
            }
        }
        return false;
    }

    private Duration stop(Pod pod) {
        Instant now = clock.instant();
        Duration remaining = Duration.between(now, run(pod).stop(now).plus(stopTime(pod)));
        if (remaining.compareTo(Duration.ZERO) > 0) {
            return remaining;
        }
        if (!PodStatuses.hasEnded(pod) && !pod.getMetadata().getFinalizers().isEmpty()) {
            // A Job's finalizer can wait for the pod to end.
            show(pod, firstContainer(pod), new Stage.Exited(TERMINATED_BY_SIGNAL));
        } else if (pod.getMetadata().getDeletionGracePeriodSeconds() > 0) {
            Map<String, String> same = Map.of("uid", pod.getMetadata().getUid());
            client.raw(path(pod), "DELETE", Map.of("gracePeriodSeconds", 0, "preconditions", same));
        }
        return Annotations.NEVER;
    }

    private Duration stopTime(Pod pod) {
        try {
            return new Annotations(pod).duration("stop-time");
        } catch (BerthException badAnnotation) {
            warn(pod, new Warning("InvalidAnnotation", badAnnotation.getMessage()));
            return Duration.ZERO;
        }
    }

    /** The event comes first, so that whoever sees the status can find it. */
    private void show(Pod pod, Container subject, Stage stage) {
        if (stage instanceof Stage.Waiting waiting) {
            waiting.warning().ifPresent(warning -> warn(pod, warning));
        } else if (stage instanceof Stage.CrashLooping) {
            warn(pod, new Warning("BackOff", "Back-off restarting failed container " + subject.getName()));
        }
        PodRun run = run(pod);
        PodStatuses statuses =
                new PodStatuses(pod, subject, stage, run.started().orElse(run.seen()), clock.instant());
        report(pod, statuses.status(run.ip()));
    }

    private void report(Pod pod, PodStatus status) {
        run(pod).report(status);
        if (!status.equals(pod.getStatus())) {
            client.resource(new PodBuilder(pod).withStatus(status).build()).updateStatus();
        }
    }

    private void warn(Pod pod, Warning warning) {
        if (run(pod).isNews(warning)) {
            warning.record(pod, client, clock.instant());
        }
    }

    private PodRun run(Pod pod) {
        return runs.computeIfAbsent(pod.getMetadata().getUid(), uid -> new PodRun(clock.instant(), address(pod)));
    }

    /** From a range reserved for tests; a loopback address may not be a Service's endpoint. */
    private String address(Pod pod) {
        int number = addresses.incrementAndGet();
        return Boolean.TRUE.equals(pod.getSpec().getHostNetwork())
                ? SimulatedNode.ADDRESS
                : "198.18." + (number >> 8 & 0xff) + "." + (number & 0xff);
    }

    private static Container firstContainer(Pod pod) {
        return pod.getSpec().getContainers().get(0);
    }

    private static String path(Pod pod) {
        return "/api/v1/namespaces/" + pod.getMetadata().getNamespace() + "/pods/"
                + pod.getMetadata().getName();
    }
}
