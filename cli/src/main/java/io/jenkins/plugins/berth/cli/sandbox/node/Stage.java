package io.jenkins.plugins.berth.cli.sandbox.node;

import java.time.Duration;
import java.util.Optional;

/** Where a simulated container is in its life. */
sealed interface Stage {
    /** Not started yet; the warning, if any, is the event that a kubelet would record. */
    record Waiting(String reason, String message, Optional<Warning> warning) implements Stage {
        static Waiting misconfigured(String problem) {
            return new Waiting(
                    "CreateContainerConfigError", problem, Optional.of(new Warning("Failed", "Error: " + problem)));
        }
    }

    record Running(boolean ready) implements Stage {}

    record CrashLooping(int exitCode, int restarts, Duration backOff) implements Stage {}

    record Exited(int exitCode) implements Stage {}

    /** A stage, and how much longer it lasts if the pod's annotations stay as they are. */
    record Timed(Stage stage, Duration remaining) {}

    /** The stage of a script's container, some time after it started. */
    static Timed after(Duration elapsed, Script script, Pod pod) {
        String policy = pod.restartPolicy();
        boolean restartsOnSuccess =
                policy.equals("Always") && !script.container().runsFirst();
        Duration life = restartsOnSuccess && script.exitCode().isEmpty() ? Annotations.NEVER : script.runTime();
        if (elapsed.compareTo(life) < 0) {
            boolean ready = elapsed.compareTo(script.readyAfter()) >= 0;
            Duration change = ready || life.compareTo(script.readyAfter()) < 0 ? life : script.readyAfter();
            return new Timed(new Running(ready), change.minus(elapsed));
        }
        int exitCode = script.exitCode().orElse(0);
        if (policy.equals("Never") || (exitCode == 0 && !restartsOnSuccess)) {
            return new Timed(new Exited(exitCode), Annotations.NEVER);
        }
        // The back-off doubles as a kubelet's does, but from one second, so that tests see restarts soon.
        Duration looping = elapsed.minus(life).plusSeconds(1);
        long backOff = Long.highestOneBit(looping.toSeconds());
        int restarts = Long.numberOfTrailingZeros(backOff) + 1;
        return new Timed(
                new CrashLooping(exitCode, restarts, Duration.ofSeconds(backOff)),
                Duration.ofSeconds(2 * backOff).minus(looping));
    }
}
