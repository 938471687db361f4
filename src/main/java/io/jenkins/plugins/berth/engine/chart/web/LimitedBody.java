package io.jenkins.plugins.berth.engine.chart.web;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Collects a response, and hangs up as soon as it passes the limit. */
final class LimitedBody implements HttpResponse.BodySubscriber<byte[]> {
    private static final int LIMIT_MIB = 64;

    private final HttpResponse.BodySubscriber<byte[]> collector = HttpResponse.BodySubscribers.ofByteArray();
    private final long announced;
    private Flow.@Nullable Subscription subscription;
    private long received;

    LimitedBody(HttpResponse.ResponseInfo response) {
        announced = response.headers().firstValueAsLong("Content-Length").orElse(0);
    }

    @Override
    public CompletionStage<byte[]> getBody() {
        return collector.getBody();
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        this.subscription = subscription;
        collector.onSubscribe(subscription);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        for (ByteBuffer buffer : buffers) {
            received += buffer.remaining();
        }
        if (Math.max(received, announced) <= LIMIT_MIB * 1024L * 1024) {
            collector.onNext(buffers);
        } else {
            collector.onError(new IOException("it is larger than the limit of " + LIMIT_MIB + " MiB"));
            Objects.requireNonNull(subscription).cancel();
        }
    }

    @Override
    public void onError(Throwable failure) {
        collector.onError(failure);
    }

    @Override
    public void onComplete() {
        collector.onComplete();
    }
}
