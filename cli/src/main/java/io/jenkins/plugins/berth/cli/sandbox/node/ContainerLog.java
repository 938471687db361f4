package io.jenkins.plugins.berth.cli.sandbox.node;

import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.jenkins.plugins.berth.engine.BerthException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a simulated container has printed so far.
 *
 * @param open whether it may print more
 */
record ContainerLog(List<Line> lines, boolean open) {
    record Line(Instant time, String text) {}

    enum Run {
        CURRENT,
        PREVIOUS
    }

    /** Throws, in a kubelet's words, if there is no such log. */
    static ContainerLog of(Pod pod, String container, Run run, Instant started, Instant now) {
        String subject =
                "container \"" + container + "\" in pod \"" + pod.getMetadata().getName() + "\"";
        ContainerStatus status = PodStatuses.reported(pod, container)
                .orElseThrow(() -> new BerthException(subject + " is not available"));
        boolean ranBefore = status.getLastState().getTerminated() != null;
        if (run == Run.PREVIOUS && !ranBefore) {
            throw new BerthException("previous terminated " + subject + " not found");
        }
        if (status.getState().getWaiting() != null && !ranBefore) {
            throw new BerthException(subject + " is waiting to start: "
                    + status.getState().getWaiting().getReason());
        }
        boolean open = run == Run.CURRENT && status.getState().getRunning() != null;
        Script script = Script.of(pod);
        if (!script.container().getName().equals(container)) {
            return new ContainerLog(List.of(new Line(started, Script.DEFAULT_LOG)), open);
        }
        List<Line> lines = IntStream.range(0, script.log().size())
                .mapToObj(index -> new Line(
                        started.plus(script.timeOfLine(index)), script.log().get(index)))
                .filter(line -> !open || !line.time().isAfter(now))
                .toList();
        return new ContainerLog(lines, open);
    }
}
