package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.cli.sandbox.node.Pod.Container;
import io.jenkins.plugins.berth.cli.sandbox.node.Script.Fault;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Plays scheduler and kubelet: binds pods, takes them through their scripts and finishes their deletion. */
final class Pods implements Simulation {
    /** The commonest mistakes: a space, or a capital letter in the last part of the repository's name. */
    private static final Pattern INVALID_IMAGE = Pattern.compile(".*\\s.*|(.*/)?[^/:@]*[A-Z][^/]*");

    private static final Duration PULL = Duration.ofSeconds(1);
    private static final Duration FIRST_PULL_PAUSE = Duration.ofSeconds(4);
    private static final Duration SHORTEST_RECHECK = Duration.ofMillis(250);
    private static final Duration LONGEST_RECHECK = Duration.ofSeconds(30);
    private static final int TERMINATED_BY_SIGNAL = 143;

    private final Cluster cluster;
    private final Clock clock;
    private final Map<String, PodRun> runs = new ConcurrentHashMap<>();
    private final AtomicInteger addresses = new AtomicInteger();

    Pods(Cluster cluster, Clock clock) {
        this.cluster = cluster;
        this.clock = clock;
    }

    Optional<Instant> started(Pod pod) {
        return Optional.ofNullable(runs.get(pod.uid())).flatMap(PodRun::started);
    }

    /** The pod with the status last sent for it, which a client may see before the node's own watch does. */
    Pod latest(Pod watched) {
        return Optional.ofNullable(runs.get(watched.uid()))
                .flatMap(PodRun::status)
                .map(watched::withStatus)
                .orElse(watched);
    }

    @Override
    public void forget(Map<String, Object> deleted) {
        runs.remove(new Pod(deleted).uid());
    }

    @Override
    public Duration advance(Map<String, Object> object) {
        Pod pod = new Pod(object);
        String node = pod.at("spec", "nodeName").string();
        if (node.isEmpty()) {
            schedule(pod);
        } else if (node.equals(SimulatedNode.NAME)) {
            if (pod.isBeingDeleted()) {
                return stop(pod);
            }
            if (!pod.hasEnded()) {
                return play(pod);
            }
        }
        return Annotations.NEVER;
    }

    private void schedule(Pod pod) {
        if (pod.isBeingDeleted() || pod.at("spec", "schedulingGates").exists()) {
            return;
        }
        if (pod.annotations().text("fail").equals(Optional.of(Fault.UNSCHEDULABLE.word()))) {
            String message = "0/1 nodes are available: 1 Insufficient cpu.";
            warn(pod, new Warning("FailedScheduling", message));
            report(pod, PodStatuses.unschedulable(pod, message, clock.instant()));
            return;
        }
        Map<String, Object> binding = Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Binding",
                "metadata",
                pod.at("metadata").map(),
                "target",
                Map.of("name", SimulatedNode.NAME));
        cluster.create(binding, SimulatedNode.WRITER);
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
            if (holdForInvalidImage(pod)) {
                return Annotations.NEVER;
            }
            if (script.fault() == Fault.IMAGE_PULL) {
                return failToPull(pod, script.container(), age);
            }
            if (holdForMissingObject(pod, script)) {
                return Collections.min(List.of(SHORTEST_RECHECK.plus(age.dividedBy(8)), LONGEST_RECHECK));
            }
            Duration creating =
                    script.startAfter().minus(Duration.between(run.create(clock.instant()), clock.instant()));
            if (creating.compareTo(Duration.ZERO) > 0) {
                show(pod, script.container(), new Stage.Waiting("ContainerCreating", "", Optional.empty()));
                return creating;
            }
        }
        Instant now = clock.instant();
        Stage.Timed current = new Timeline(script, pod.restartPolicy()).after(Duration.between(run.start(now), now));
        if (script.fault() == Fault.NEVER_READY) {
            warn(pod, new Warning("Unhealthy", "Readiness probe failed: connection refused"));
        }
        show(pod, script.container(), current.stage(), current.restarts());
        return current.remaining();
    }

    /** Each attempt shows as ErrImagePull, and the ever longer pause after it as ImagePullBackOff. */
    private Duration failToPull(Pod pod, Container container, Duration age) {
        String image = '"' + container.image() + '"';
        String problem = "failed to pull and unpack image " + image + ": not found";
        warn(pod, new Warning("Failed", "Failed to pull image " + image + ": " + problem));
        Duration shifted = age.plus(FIRST_PULL_PAUSE);
        Duration attempt = Duration.ofSeconds(Long.highestOneBit(shifted.toSeconds()));
        if (shifted.minus(attempt).compareTo(PULL) < 0) {
            show(pod, container, Stage.Waiting.failed("ErrImagePull", problem));
            return attempt.plus(PULL).minus(shifted);
        }
        show(
                pod,
                container,
                Stage.Waiting.failed(
                        "ImagePullBackOff", "Back-off pulling image " + image + ": ErrImagePull: " + problem));
        return attempt.multipliedBy(2).minus(shifted);
    }

    private boolean holdForInvalidImage(Pod pod) {
        Optional<Container> invalid = pod.allContainers().stream()
                .filter(container -> INVALID_IMAGE.matcher(container.image()).matches())
                .findFirst();
        invalid.ifPresent(container -> show(
                pod,
                container,
                Stage.Waiting.failed(
                        "InvalidImageName",
                        "couldn't parse image name " + '"' + container.image() + '"' + ": invalid reference format")));
        return invalid.isPresent();
    }

    private boolean holdForMissingObject(Pod pod, Script script) {
        References references = new References(cluster, pod);
        // Only on request: many charts mount a Secret that a hook makes, and here no hook really runs.
        Optional<String> volume =
                script.fault() == Fault.MISSING_VOLUME ? references.missingForVolumes() : Optional.empty();
        if (volume.isPresent()) {
            Optional<Warning> warning = Optional.of(new Warning("FailedMount", volume.get()));
            show(pod, script.container(), new Stage.Waiting("ContainerCreating", "", warning));
            return true;
        }
        for (Container container : pod.allContainers()) {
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
        if (!pod.hasEnded() && pod.at("metadata", "finalizers").exists()) {
            // A Job's finalizer can wait for the pod to end.
            show(pod, firstContainer(pod), new Stage.Exited(TERMINATED_BY_SIGNAL));
        } else if (pod.at("metadata", "deletionGracePeriodSeconds").number(0) > 0) {
            cluster.delete(pod.ref(), DeleteOptions.BACKGROUND.immediately().ifUid(pod.uid()));
        }
        return Annotations.NEVER;
    }

    private Duration stopTime(Pod pod) {
        try {
            return pod.annotations().duration("stop-time");
        } catch (BerthException badAnnotation) {
            warn(pod, new Warning("InvalidAnnotation", badAnnotation.getMessage()));
            return Duration.ZERO;
        }
    }

    private void show(Pod pod, Container subject, Stage stage) {
        show(pod, subject, stage, 0);
    }

    /** The event comes first, so that whoever sees the status can find it. */
    private void show(Pod pod, Container subject, Stage stage, int restarts) {
        if (stage instanceof Stage.Waiting waiting) {
            waiting.warning().ifPresent(warning -> warn(pod, warning));
        } else if (stage instanceof Stage.BackingOff) {
            warn(
                    pod,
                    new Warning(
                            "BackOff",
                            "Back-off restarting failed container " + subject.name() + " in pod "
                                    + pod.inKubeletsWords()));
        }
        PodRun run = run(pod);
        PodStatuses statuses =
                new PodStatuses(pod, subject, stage, restarts, run.started().orElse(run.seen()), clock.instant());
        report(pod, statuses.status(run.ip()));
    }

    private void report(Pod pod, Map<String, Object> status) {
        run(pod).report(status);
        if (!status.equals(pod.at("status").map())) {
            cluster.update(pod.withStatus(status).object(), SimulatedNode.WRITER.status());
        }
    }

    private void warn(Pod pod, Warning warning) {
        if (run(pod).isNews(warning)) {
            warning.record(pod.object(), cluster, clock.instant());
        }
    }

    private PodRun run(Pod pod) {
        return runs.computeIfAbsent(pod.uid(), uid -> new PodRun(clock.instant(), address(pod)));
    }

    /** From a range reserved for tests; a loopback address may not be a Service's endpoint. */
    private String address(Pod pod) {
        int number = addresses.incrementAndGet();
        return pod.at("spec", "hostNetwork").isTrue()
                ? SimulatedNode.ADDRESS
                : "198.18." + (number >> 8 & 0xff) + "." + (number & 0xff);
    }

    private static Container firstContainer(Pod pod) {
        return pod.containers().get(0);
    }
}
