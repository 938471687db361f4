package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;

/** An operation that did not succeed. The message is the deployment's cause. */
public final class DeploymentException extends BerthException {
    private static final long serialVersionUID = 1L;

    private final Deployment deployment;

    // Nothing is chained: an underlying exception's message would not be masked.
    DeploymentException(Deployment deployment) {
        super(deployment.cause());
        this.deployment = deployment;
    }

    public Deployment deployment() {
        return deployment;
    }
}
