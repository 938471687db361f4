package io.jenkins.plugins.berth.engine.set.internal.run;

import io.jenkins.plugins.berth.engine.release.OperationOptions;

/**
 * How one run of a set goes.
 *
 * @param token the approved plan's, or empty
 * @param id the same for every attempt at this run
 */
public record RunSettings(
        String token, String id, int concurrency, boolean rollbackOnFailure, OperationOptions options) {
    public RunSettings named(String otherId) {
        return new RunSettings(token, otherId, concurrency, rollbackOnFailure, options);
    }
}
