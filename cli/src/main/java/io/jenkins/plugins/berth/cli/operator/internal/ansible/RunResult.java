package io.jenkins.plugins.berth.cli.operator.internal.ansible;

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
public record RunResult(@Nullable String failure, Map<String, Object> counts, @Nullable Duration requeueAfter) {
    public static RunResult failed(String failure) {
        return new RunResult(failure, Map.of(), null);
    }
}
