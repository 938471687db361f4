package io.jenkins.plugins.berth.cli.sandbox.node;

import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the node remembers of a pod beyond its status, whose times are only whole seconds. */
final class PodRun {
    private final Instant seen;
    private final String ip;
    private final Set<Warning> recorded = new HashSet<>();
    private volatile @Nullable Instant started;
    private volatile @Nullable Map<String, Object> status;
    private @Nullable Instant creating;
    private @Nullable Instant stopping;

    PodRun(Instant seen, String ip) {
        this.seen = seen;
        this.ip = ip;
    }

    Instant seen() {
        return seen;
    }

    String ip() {
        return ip;
    }

    Optional<Instant> started() {
        return Optional.ofNullable(started);
    }

    Instant start(Instant now) {
        Instant first = started().orElse(now);
        started = first;
        return first;
    }

    /** Since when nothing has been missing for the containers. */
    Instant create(Instant now) {
        if (creating == null) {
            creating = now;
        }
        return creating;
    }

    Instant stop(Instant now) {
        if (stopping == null) {
            stopping = now;
        }
        return stopping;
    }

    Optional<Map<String, Object>> status() {
        return Optional.ofNullable(status);
    }

    void report(Map<String, Object> latest) {
        status = latest;
    }

    /** True only once for each warning. */
    boolean isNews(Warning warning) {
        return recorded.add(warning);
    }
}
