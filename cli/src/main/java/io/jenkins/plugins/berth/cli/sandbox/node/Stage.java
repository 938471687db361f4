package io.jenkins.plugins.berth.cli.sandbox.node;

import java.time.Duration;
import java.util.Optional;

/** Where a simulated container is in its life. */
sealed interface Stage {
    /** Not started yet; the warning, if any, is the event that a kubelet would record. */
    record Waiting(String reason, String message, Optional<Warning> warning) implements Stage {
        static Waiting failed(String reason, String message) {
            return new Waiting(reason, message, Optional.of(new Warning("Failed", "Error: " + reason)));
        }

        static Waiting misconfigured(String problem) {
            return new Waiting(
                    "CreateContainerConfigError", problem, Optional.of(new Warning("Failed", "Error: " + problem)));
        }
    }

    record Running(boolean ready) implements Stage {}

    /** Has just ended, and will be started again. A kubelet shows this before it shows the back-off. */
    record Crashed(int exitCode) implements Stage {}

    record BackingOff(int exitCode, Duration backOff) implements Stage {}

    record Exited(int exitCode) implements Stage {}

    /** A stage, how often the container has restarted, and how much longer it lasts if the annotations stay. */
    record Timed(Stage stage, int restarts, Duration remaining) {}
}
