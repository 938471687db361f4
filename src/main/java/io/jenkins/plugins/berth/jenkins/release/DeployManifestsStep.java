package io.jenkins.plugins.berth.jenkins.release;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.DeployArguments;
import io.jenkins.plugins.berth.jenkins.part.ManifestArguments;
import io.jenkins.plugins.berth.jenkins.part.OperationRecords;
import io.jenkins.plugins.berth.jenkins.part.Operations;
import io.jenkins.plugins.berth.jenkins.part.PostRenderArguments;
import io.jenkins.plugins.berth.jenkins.part.ReleaseArguments;
import io.jenkins.plugins.berth.jenkins.part.SopsArguments;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Deploys plain manifests or a kustomization as a release. */
public final class DeployManifestsStep extends OperationStep {
    private static final long serialVersionUID = 1L;

    @DataBoundSetter
    public @Nullable Object files;

    @DataBoundSetter
    public @Nullable Object recursive;

    @DataBoundSetter
    public @Nullable Object kustomization;

    @DataBoundSetter
    public @Nullable Object images;

    @DataBoundSetter
    public @Nullable Object variables;

    @DataBoundSetter
    public @Nullable Object sopsCredentialsId;

    @DataBoundSetter
    public @Nullable Object patches;

    @DataBoundSetter
    public @Nullable Object postRenderer;

    @DataBoundSetter
    public @Nullable Object postRendererArgs;

    @DataBoundSetter
    public @Nullable Object createNamespace;

    @DataBoundSetter
    public @Nullable Object rollbackOnFailure;

    @DataBoundSetter
    public @Nullable Object takeOwnership;

    @DataBoundSetter
    public @Nullable Object labels;

    @DataBoundSetter
    public @Nullable Object plan;

    @DataBoundConstructor
    public DeployManifestsStep(@Nullable String name) {
        super(name);
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        return OperationRecords.recordingRefusal(
                build,
                Deployment.Action.UPGRADE,
                () -> Operations.change(build, new ReleaseWork.Deploy(DeployStep.manifestsOrder(build))));
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "deployManifests";
        }

        @Override
        public String getDisplayName() {
            return "Deploy Kubernetes manifests as a release";
        }

        @Override
        public Form form() {
            return Form.of(ReleaseArguments.NAME)
                    .then(ManifestArguments.FORM)
                    .then(SopsArguments.KEY)
                    .then(ClusterArguments.FORM)
                    .then(ReleaseArguments.ENVIRONMENT)
                    .then(PostRenderArguments.FORM)
                    .then(DeployArguments.FORM.without(DeployArguments.CRDS, DeployArguments.SUBCHART_NOTES))
                    .then(DeployArguments.PLAN);
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }
    }
}
