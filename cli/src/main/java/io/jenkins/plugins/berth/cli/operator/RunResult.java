package io.jenkins.plugins.berth.cli.operator;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a run of Ansible ended.
 *
 * @param failure null after a success
 * @param counts the status field {@code ansibleResult}; empty if no play came to its end
 * @param requeueAfter what the first {@code requeue_after} task asked for
 */
record RunResult(@Nullable String failure, Map<String, Object> counts, @Nullable Duration requeueAfter) {
    static RunResult failed(String failure) {
        return new RunResult(failure, Map.of(), null);
    }
}
