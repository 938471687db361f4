package io.jenkins.plugins.berth.cli.sandbox.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class TimelineTest {
    /** The order is that in which a 1.34 kubelet reported a container that failed three times. */
    @Test
    void aCrashingContainerRunsEndsAndBacksOffUntilItWorks() {
        Pod.Container app = new Pod.Container(new Tree(Map.of()), false);
        Duration second = Duration.ofSeconds(1);
        Timeline timeline = new Timeline(
                new Script(
                        app,
                        Script.Fault.CRASH_LOOP,
                        OptionalInt.of(1),
                        3,
                        Duration.ZERO,
                        second,
                        Duration.ZERO,
                        List.of()),
                "OnFailure");

        List<String> stages = new ArrayList<>();
        for (Duration elapsed = Duration.ZERO; elapsed.compareTo(Annotations.NEVER) < 0; ) {
            Stage.Timed now = timeline.after(elapsed);
            stages.add(now.stage().getClass().getSimpleName() + " " + now.restarts());
            elapsed = elapsed.plus(now.remaining());
        }

        assertThat(String.join(", ", stages))
                .isEqualTo(
                        "Running 0, Crashed 0, Running 1, Crashed 1, BackingOff 1, Running 2, Crashed 2, BackingOff 2, Running 3, Exited 3");
    }
}
