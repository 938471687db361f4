package io.jenkins.plugins.berth.cli.operator.internal.cache;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.jenkins.plugins.berth.engine.BerthException;

/** Finds the sentence for a user among the layers of a client library's exception. */
public final class Causes {
    private Causes() {}

    public static String describe(Throwable failure) {
        if (failure instanceof BerthException known) {
            return known.getMessage();
        }
        if (failure instanceof KubernetesClientException refusal
                && refusal.getStatus() != null
                && refusal.getStatus().getMessage() != null) {
            return refusal.getStatus().getMessage();
        }
        return failure.getCause() == null ? failure.toString() : describe(failure.getCause());
    }
}
