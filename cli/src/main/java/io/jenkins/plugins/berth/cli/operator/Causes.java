package io.jenkins.plugins.berth.cli.operator;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.jenkins.plugins.berth.engine.BerthException;

/** Finds the sentence for a user among the layers of a client library's exception. */
final class Causes {
    private Causes() {}

    static String describe(Throwable failure) {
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
