package io.jenkins.plugins.berth.engine.cluster;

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

    static final Health READY = new Health(State.READY, "");

    public static Health of(Map<String, Object> live) {
        return HealthRules.judge(live);
    }

    public boolean isReady() {
        return state == State.READY;
    }

    static Health pending(String detail) {
        return new Health(State.PENDING, detail);
    }

    static Health failed(String detail) {
        return new Health(State.FAILED, detail);
    }
}
