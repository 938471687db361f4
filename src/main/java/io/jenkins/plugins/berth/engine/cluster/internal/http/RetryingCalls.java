package io.jenkins.plugins.berth.engine.cluster.internal.http;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.internal.network.HttpAnswer;
import io.jenkins.plugins.berth.engine.internal.network.Outage;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Sends a request until it is answered or patience ends.
 *
 * @param patience gives the end of a request's retries when it begins
 * @param cutoff gives the moment that a request may not outlast, even if an attempt hangs
 * @param timeout the time allowed to one attempt
 * @param fence runs before every attempt at a write, and throws to prevent it
 */
public record RetryingCalls(
        Transport transport,
        Supplier<Deadline> patience,
        Supplier<Deadline> cutoff,
        Duration timeout,
        Runnable fence,
        Consumer<String> warnings) {
    /** Just over the API server's own limit, so that its explanation arrives first. */
    private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(65);
    /** However short the user's timeout, a busy server gets this long to answer. */
    private static final Duration SHORTEST_CUTOFF = Duration.ofSeconds(10);
    /** A first attempt that hangs leaves the other two thirds of the time to a second. */
    private static final int SHARES = 3;

    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 2000;
    /** The server also answers 500 to some objects that it will never accept. */
    private static final int ATTEMPTS_AT_INTERNAL_ERROR = 7;

    private static final int ATTEMPTS_AT_FIRST_CONTACT = 4;

    interface Reader<T> {
        T read(HttpAnswer response) throws IOException;
    }

    public static RetryingCalls over(Transport transport, Duration patience) {
        Duration cutoff = Collections.max(List.of(patience, USUAL_TIMEOUT.multipliedBy(SHARES)));
        return new RetryingCalls(
                transport,
                () -> Deadline.after(patience),
                () -> Deadline.after(cutoff),
                USUAL_TIMEOUT,
                () -> {},
                warning -> {});
    }

    public RetryingCalls retrying(Supplier<Deadline> otherPatience, Duration otherTimeout) {
        return new RetryingCalls(transport, otherPatience, cutoff, otherTimeout, fence, warnings);
    }

    public RetryingCalls cutOffAfter(Supplier<Duration> time) {
        Supplier<Deadline> other = () -> Deadline.after(Collections.max(List.of(time.get(), SHORTEST_CUTOFF)));
        return new RetryingCalls(transport, patience, other, timeout, fence, warnings);
    }

    public RetryingCalls fencedBy(Runnable otherFence) {
        return new RetryingCalls(transport, patience, cutoff, timeout, otherFence, warnings);
    }

    public RetryingCalls warning(Consumer<String> receiver) {
        return new RetryingCalls(transport, patience, cutoff, timeout, fence, receiver);
    }

    public Map<String, Object> object(Request request) {
        Deadline end = cutoff.get();
        return read(
                request,
                response ->
                        JsonAnswers.read(response.endingWithin(end.remaining()).readAllBytes()));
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
    public HttpAnswer stream(Request request, Duration silence) {
        return call(request, Collections.min(List.of(timeout, silence)), response -> response.allowingSilence(silence));
    }

    private <T> T call(Request request, Duration longestAttempt, Reader<T> reader) {
        Deadline end = patience.get();
        Deadline last = cutoff.get();
        boolean mayStall = !end.hasPassed() && request.isRepeatable();
        for (int attempt = 1; ; attempt++) {
            CancelledException.throwIfInterrupted();
            BerthException failure;
            Duration pause = pauseAfter(attempt);
            boolean firstStall = false;
            try {
                if (request.isWrite()) {
                    fence.run();
                }
                Duration share =
                        last.remaining().dividedBy(mayStall ? SHARES : 1).plusSeconds(1);
                HttpAnswer response = transport.send(request, Collections.min(List.of(longestAttempt, share)));
                reportWarnings(request, response);
                if (response.code() / 100 == 2) {
                    return reader.read(response);
                }
                failure = refusal(request, response, attempt);
                pause = pause.plus(response.requestedPause());
            } catch (IOException e) {
                failure = outage(request, e, attempt);
                firstStall = mayStall && e instanceof SocketTimeoutException;
                mayStall &= !firstStall;
            } catch (UnreachableException e) {
                // The fence needed the server, too.
                failure = e;
            }
            if ((end.hasPassed() && !firstStall) || last.hasPassed() || !request.canBeSentAgain()) {
                throw failure;
            }
            DaemonThreads.sleep(last.atMost(end.atMost(pause).remaining()).remaining());
        }
    }

    /** Throws a refusal that is final, and returns one that may pass. */
    private ApiException refusal(Request request, HttpAnswer response, int attempt) throws IOException {
        ApiException refusal;
        try (response) {
            refusal = Refusals.of(
                    request, response.code(), response.decompressed().readAllBytes(), transport.server());
        }
        int code = refusal.code();
        if (code == 429 || isQuotaRace(request, refusal)) {
            return refusal;
        }
        if (code < 500 || code == 501 || (code == 500 && isLasting(refusal.getMessage(), attempt))) {
            throw refusal;
        }
        request.markMayHaveLanded();
        return refusal;
    }

    /** Admission failed to count the object against a quota that somebody else was updating, and stored nothing. */
    private static boolean isQuotaRace(Request request, ApiException refusal) {
        return refusal.isConflict()
                && refusal.getMessage().matches("(?s).*Operation cannot be fulfilled on (cluster)?resourcequotas.*")
                && !request.target().contains("resourcequotas/");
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
                "cannot reach the cluster at " + transport.server() + ": " + outage.explanation() + transport.route(),
                cause);
        if (!transport.hasReachedServer() && (!outage.wasConnected() || attempt >= ATTEMPTS_AT_FIRST_CONTACT)) {
            throw failure;
        }
        if (outage.wasConnected()) {
            request.markMayHaveLanded();
        }
        return failure;
    }

    private void reportWarnings(Request request, HttpAnswer response) {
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
}
