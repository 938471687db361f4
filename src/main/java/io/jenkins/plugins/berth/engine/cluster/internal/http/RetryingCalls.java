package io.jenkins.plugins.berth.engine.cluster.internal.http;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Sends a request until it is answered or patience ends.
 *
 * @param patience gives the end of a request's retries when it begins
 * @param timeout the time allowed to one attempt
 * @param fence runs before every attempt at a write, and throws to prevent it
 */
public record RetryingCalls(
        Transport transport, Supplier<Deadline> patience, Duration timeout, Runnable fence, Consumer<String> warnings) {
    /** Just over the API server's own limit, so that its explanation arrives first. */
    public static final Duration USUAL_TIMEOUT = Duration.ofSeconds(65);

    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 2000;
    /** The server also answers 500 to some objects that it will never accept. */
    private static final int ATTEMPTS_AT_INTERNAL_ERROR = 7;

    private static final int ATTEMPTS_AT_FIRST_CONTACT = 4;

    interface Reader<T> {
        T read(Response response) throws IOException;
    }

    public RetryingCalls retrying(Supplier<Deadline> otherPatience, Duration otherTimeout) {
        return new RetryingCalls(transport, otherPatience, otherTimeout, fence, warnings);
    }

    public Map<String, Object> object(Request request) {
        return read(request, response -> JsonAnswers.read(response.readAllBytes()));
    }

    /** The reader runs again if the answer breaks off. */
    <T> T read(Request request, Reader<T> reader) {
        return call(request, timeout, response -> {
            try (response) {
                return reader.read(response);
            } catch (JsonAnswers.MalformedException e) {
                throw new BerthException("cannot " + request.action() + ": " + transport.server()
                        + " does not answer like a Kubernetes API server");
            }
        });
    }

    /** The caller reads the body and closes it. */
    public Response stream(Request request, Duration silence) {
        return call(request, silence, response -> response);
    }

    private <T> T call(Request request, Duration silence, Reader<T> reader) {
        Deadline end = patience.get();
        for (int attempt = 1; ; attempt++) {
            CancelledException.throwIfInterrupted();
            BerthException failure;
            Duration pause = pauseAfter(attempt);
            try {
                if (request.isWrite()) {
                    fence.run();
                }
                Response response = transport.send(request, timeout, silence);
                reportWarnings(request, response);
                if (response.code() / 100 == 2) {
                    return reader.read(response);
                }
                failure = refusal(request, response, attempt);
                pause = pause.plus(requestedPause(response));
            } catch (IOException e) {
                failure = outage(request, e, attempt);
            } catch (UnreachableException e) {
                // The fence needed the server, too.
                failure = e;
            }
            if (end.hasPassed() || !request.canBeSentAgain()) {
                throw failure;
            }
            DaemonThreads.sleep(end.atMost(pause).remaining());
        }
    }

    /** Throws a refusal that is final, and returns one that may pass. */
    private ApiException refusal(Request request, Response response, int attempt) throws IOException {
        ApiException refusal;
        try (response) {
            refusal = Refusals.of(
                    request, response.code(), response.decompressed().readAllBytes(), transport.server());
        }
        int code = refusal.code();
        if (code != 429 && (code < 500 || code == 501 || (code == 500 && isLasting(refusal.getMessage(), attempt)))) {
            throw refusal;
        }
        if (code != 429) {
            request.markMayHaveLanded();
        }
        return refusal;
    }

    private static boolean isLasting(String internalError, int attempt) {
        if (internalError.contains("failed calling webhook") || internalError.contains("etcdserver: leader")) {
            return false;
        }
        return attempt >= ATTEMPTS_AT_INTERNAL_ERROR
                || internalError.contains("failed to create typed")
                || internalError.contains("too large");
    }

    /** Throws if the address or the trust is wrong, and returns an outage that may pass. */
    private UnreachableException outage(Request request, IOException cause, int attempt) {
        Outage outage = Outage.of(cause);
        UnreachableException failure = new UnreachableException(
                "cannot reach the cluster at " + transport.server() + ": " + outage.explanation(), cause);
        if (!transport.hasReachedServer() && (!outage.wasConnected() || attempt >= ATTEMPTS_AT_FIRST_CONTACT)) {
            throw failure;
        }
        if (outage.wasConnected()) {
            request.markMayHaveLanded();
        }
        return failure;
    }

    private void reportWarnings(Request request, Response response) {
        for (String warning : response.headers("Warning")) {
            String text = warning.replaceFirst("^299 \\S+ \"(.*)\"$", "$1").replace("\\\"", "\"");
            warnings.accept(request.redact(text));
        }
    }

    /** Doubles, and is spread out so that clients do not return together. */
    public static Duration pauseAfter(int attempt) {
        long millis = Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(attempt - 1, 10));
        return Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis / 2, millis));
    }

    private static Duration requestedPause(Response response) {
        return response.headers("Retry-After").stream()
                .filter(seconds -> seconds.matches("\\d{1,4}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .findFirst()
                .orElse(Duration.ZERO);
    }
}
