package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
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
        String subject = "container \"" + container + "\" in pod \"" + pod.ref().name() + "\"";
        Tree status = pod.statusOf(container);
        if (!status.exists()) {
            throw new BerthException(subject + " is not available");
        }
        boolean ranBefore = status.at("lastState", "terminated").exists();
        if (run == Run.PREVIOUS && !ranBefore) {
            throw new BerthException("previous terminated " + subject + " not found");
        }
        if (status.at("state", "waiting").exists() && !ranBefore) {
            throw new BerthException(subject + " is waiting to start: "
                    + status.at("state", "waiting", "reason").string());
        }
        boolean open = run == Run.CURRENT && status.at("state", "running").exists();
        Script script = Script.of(pod);
        if (!script.container().name().equals(container)) {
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
