package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.cluster.internal.readiness.HealthRules;
import java.util.Map;

/**
 * How far one live object is from what its specification asks.
 *
 * @param detail what is missing or wrong, such as {@code 1 of 3 replicas available}; may be empty
 */
public record Health(State state, String detail) {
    /** A Job is ready when it has completed. */
    public enum State {
        READY,
        PENDING,
        FAILED
    }

    public static Health of(Map<String, Object> live) {
        return HealthRules.judge(live);
    }

    public boolean isReady() {
        return state == State.READY;
    }
}
