package io.jenkins.plugins.berth.engine.cluster.internal.readiness;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.cluster.ApiResource;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.cluster.internal.http.ApiPaths;
import io.jenkins.plugins.berth.engine.cluster.internal.http.Request;
import io.jenkins.plugins.berth.engine.cluster.internal.http.RetryingCalls;
import io.jenkins.plugins.berth.engine.internal.network.HttpAnswer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads what containers have printed. An empty container name stands for a pod's only container. */
public final class PodLogs {
    /** A container may be silent for any time. */
    private static final Duration ANY_SILENCE = Duration.ofDays(365);

    private static final String LARGEST_TAIL = "65536";
    private static final ApiResource PODS = new ApiResource("v1", "Pod", "pods", true);

    private final RetryingCalls calls;

    public PodLogs(RetryingCalls calls) {
        this.calls = calls;
    }

    /** The last lines, up to 64 KiB. */
    List<String> tail(ObjectRef pod, String container, int lines) {
        return tail(request(pod, container), lines);
    }

    /** Passes on every line from the first, until the container ends or the thread is interrupted. */
    void follow(ObjectRef pod, String container, Consumer<String> lines) {
        read(request(pod, container).parameter("follow", "true"), ANY_SILENCE, lines);
    }

    List<String> tailOfPreviousRun(ObjectRef pod, String container, int lines) {
        return tail(request(pod, container).parameter("previous", "true"), lines);
    }

    private List<String> tail(Request request, int count) {
        List<String> lines = new ArrayList<>();
        request.parameter("tailLines", String.valueOf(count)).parameter("limitBytes", LARGEST_TAIL);
        read(request, calls.timeout(), lines::add);
        return lines;
    }

    private Request request(ObjectRef pod, String container) {
        return new Request(
                        "GET",
                        ApiPaths.ofCollection(PODS, pod.namespace()) + "/" + Request.segment(pod.name()) + "/log",
                        "read the log of " + pod)
                .header("Accept", "application/json, */*")
                .parameter("container", container);
    }

    private void read(Request request, Duration silence, Consumer<String> lines) {
        try (HttpAnswer response = calls.stream(request, silence)) {
            response.forEachLine(line -> lines.accept(new String(line, UTF_8).stripTrailing()));
        } catch (IOException e) {
            throw new UnreachableException("cannot " + request.action() + ": " + e.getMessage(), e);
        }
    }
}
