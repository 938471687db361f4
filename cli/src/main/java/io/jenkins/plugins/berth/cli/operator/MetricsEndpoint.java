package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.api.model.authentication.TokenReviewBuilder;
import io.fabric8.kubernetes.api.model.authentication.TokenReviewStatus;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import org.jspecify.annotations.Nullable;

/** Serves {@code /metrics}: to anybody or, given a reviewer, to callers whom the cluster's RBAC lets get that path. */
final class MetricsEndpoint implements Handler<HttpServerRequest> {
    private static final String PATH = "/metrics";
    private static final String BEARER = "Bearer ";

    private final Metrics metrics;
    private final @Nullable KubernetesClient reviewer;

    MetricsEndpoint(Metrics metrics, @Nullable KubernetesClient reviewer) {
        this.metrics = metrics;
        this.reviewer = reviewer;
    }

    @Override
    public void handle(HttpServerRequest request) {
        String authorization = String.valueOf(request.getHeader("Authorization"));
        Vertx.currentContext()
                .executeBlocking(() -> request.path().equals(PATH) ? statusFor(authorization) : 404, false)
                .otherwise(500)
                .onSuccess(status -> request.response()
                        .setStatusCode(status)
                        .putHeader("Content-Type", PrometheusTextFormatWriter.CONTENT_TYPE)
                        .end(status == 200 ? Buffer.buffer(metrics.text()) : Buffer.buffer()));
    }

    private int statusFor(String authorization) {
        if (reviewer == null) {
            return 200;
        }
        if (!authorization.startsWith(BEARER)) {
            return 401;
        }
        TokenReviewStatus caller = reviewer.tokenReviews()
                .create(new TokenReviewBuilder()
                        .withNewSpec()
                        .withToken(authorization.substring(BEARER.length()))
                        .endSpec()
                        .build())
                .getStatus();
        if (!Boolean.TRUE.equals(caller.getAuthenticated())) {
            return 401;
        }
        boolean allowed = reviewer.authorization()
                .v1()
                .subjectAccessReview()
                .create(new SubjectAccessReviewBuilder()
                        .withNewSpec()
                        .withUser(caller.getUser().getUsername())
                        .withUid(caller.getUser().getUid())
                        .withGroups(caller.getUser().getGroups())
                        .withExtra(caller.getUser().getExtra())
                        .withNewNonResourceAttributes(PATH, "get")
                        .endSpec()
                        .build())
                .getStatus()
                .getAllowed();
        return allowed ? 200 : 403;
    }
}
