package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;

/** An operation that did not succeed. Its failure is the deployment's cause. */
public final class DeploymentException extends BerthException {
    private static final long serialVersionUID = 1L;

    private final Deployment deployment;

    // Nothing is chained: an underlying exception's message would not be masked.
    DeploymentException(Deployment deployment, Failure failure) {
        super(failure);
        this.deployment = deployment;
    }

    public Deployment deployment() {
        return deployment;
    }

    @Override
    public DeploymentException with(Failure changed) {
        return new DeploymentException(deployment, changed);
    }
}
