package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.cli.sandbox.node.Pod.Container;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a pod's annotations ask one of its containers to do. Its other containers are healthy.
 *
 * @param exitCode absent if the container ends only when its pod is meant to
 * @param crashes how many runs end with that code
 */
record Script(
        Container container,
        Fault fault,
        OptionalInt exitCode,
        int crashes,
        Duration startAfter,
        Duration runTime,
        Duration readyAfter,
        List<String> log) {
    static final String DEFAULT_LOG = "Berth's sandbox runs no containers; this log is simulated.";

    enum Fault {
        NONE,
        UNSCHEDULABLE,
        IMAGE_PULL,
        MISSING_VOLUME,
        CRASH_LOOP,
        NEVER_READY;

        String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static Script of(Pod pod) {
        Annotations annotations = pod.annotations();
        Fault fault = fault(annotations);
        return new Script(
                container(pod, annotations),
                fault,
                exitCode(annotations, fault),
                crashes(annotations),
                annotations.duration("start-after"),
                annotations.duration("run-time"),
                fault == Fault.NEVER_READY ? Annotations.NEVER : annotations.duration("ready-after"),
                annotations.text("log").orElse(DEFAULT_LOG).lines().toList());
    }

    OptionalInt exitCodeOfRun(int restarts) {
        return restarts < crashes ? exitCode : OptionalInt.empty();
    }

    /** A container that ends prints its lines evenly over its run time; any other prints them at once. */
    Duration timeOfLine(int index) {
        return runTime.equals(Annotations.NEVER)
                ? Duration.ZERO
                : runTime.multipliedBy(index).dividedBy(log.size());
    }

    private static Container container(Pod pod, Annotations annotations) {
        String name =
                annotations.text("container").orElse(pod.containers().get(0).name());
        return pod.allContainers().stream()
                .filter(container -> container.name().equals(name))
                .findFirst()
                .orElseThrow(() -> annotations.invalid("container", "the name of one of the pod's containers"));
    }

    private static Fault fault(Annotations annotations) {
        String word = annotations.text("fail").orElse(Fault.NONE.word());
        return Arrays.stream(Fault.values())
                .filter(fault -> fault.word().equals(word))
                .findFirst()
                .orElseThrow(() -> annotations.invalid(
                        "fail",
                        "one of "
                                + Arrays.stream(Fault.values()).map(Fault::word).toList()));
    }

    private static int crashes(Annotations annotations) {
        Optional<String> count = annotations.text("crashes");
        if (!count.orElse("0").matches("\\d{1,4}")) {
            throw annotations.invalid("crashes", "a number");
        }
        return count.map(Integer::parseInt).orElse(Integer.MAX_VALUE);
    }

    private static OptionalInt exitCode(Annotations annotations, Fault fault) {
        String code = annotations.text("exit-code").orElse(null);
        if (code == null) {
            return fault == Fault.CRASH_LOOP ? OptionalInt.of(1) : OptionalInt.empty();
        }
        if (!code.matches("\\d{1,3}") || Integer.parseInt(code) > 255) {
            throw annotations.invalid("exit-code", "a number from 0 to 255");
        }
        return OptionalInt.of(Integer.parseInt(code));
    }
}
