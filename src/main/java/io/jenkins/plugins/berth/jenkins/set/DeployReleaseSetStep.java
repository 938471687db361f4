package io.jenkins.plugins.berth.jenkins.set;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.set.SetException;
import io.jenkins.plugins.berth.engine.set.SetMember;
import io.jenkins.plugins.berth.engine.set.SetOutcome;
import io.jenkins.plugins.berth.engine.set.SetReport;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.DeployArguments;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Deploys the releases of a Helmfile environment. */
public final class DeployReleaseSetStep extends ReleaseSetStep {
    private static final long serialVersionUID = 1L;

    @DataBoundSetter
    public @Nullable Object plan;

    @DataBoundConstructor
    public DeployReleaseSetStep() {}

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        SetOutcome outcome;
        try {
            outcome = build.onAgent(new SetOrder.Deploy(SetArguments.order(build), build.boundSecrets()));
        } catch (SetException | InterruptedException e) {
            Stream.concat(Stream.of(e), Stream.of(e.getSuppressed()))
                    .filter(SetException.class::isInstance)
                    .map(SetException.class::cast)
                    .forEach(unfinished -> report(build, new SetOutcome(unfinished.report(), unfinished.failure())));
            throw e;
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            SetRecords.addRefusal(build, e);
            throw e;
        }
        report(build, outcome);
        Failure failure = outcome.failure();
        if (failure != null) {
            throw new BerthException(failure);
        }
        return StepResult.of(outcome.report().data());
    }

    private static void report(Build build, SetOutcome outcome) {
        SetReport result = outcome.report();
        result.members().stream()
                .filter(member -> member.change() != SetMember.Change.NONE)
                .forEach(member -> build.listener()
                        .getLogger()
                        .println(member.id() + ": " + member.change() + " " + member.state()));
        build.listener().getLogger().println("The set: " + result.summary());
        SetRecords.add(build, outcome);
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "deployReleaseSet";
        }

        @Override
        public String getDisplayName() {
            return "Deploy the releases of a Helmfile";
        }

        @Override
        public Form form() {
            return SetArguments.FORM.then(DeployArguments.PLAN);
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }
    }
}
