package io.jenkins.plugins.berth.jenkins.execution;

import hudson.AbortException;
import hudson.EnvVars;
import hudson.Launcher;
import hudson.model.AbstractBuild;
import hudson.model.AbstractProject;
import hudson.model.BuildListener;
import hudson.model.Descriptor;
import hudson.tasks.BuildStepDescriptor;
import hudson.tasks.Builder;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.jenkins.argument.Arguments;
import java.io.IOException;
import java.util.UUID;
import jenkins.model.Jenkins;

/**
 * The freestyle twin of a step. It holds the step itself, so the two share their arguments, form and help. A subclass
 * adds a constructor and a {@code getStep()} of the step's own type, which tells the form what to show.
 */
public abstract class StepBuilder extends Builder {
    public abstract AgentStep getStep();

    @Override
    public boolean perform(AbstractBuild<?, ?> build, Launcher launcher, BuildListener listener)
            throws IOException, InterruptedException {
        EnvVars environment = build.getEnvironment(listener);
        // Unlike overrideAll, this keeps empty parameters, which would otherwise not be expanded.
        environment.putAll(build.getBuildVariables());
        AgentStep step = getStep();
        if (step == null) {
            throw new AbortException("\"" + getDescriptor().getDisplayName() + "\" has no settings: configure the job");
        }
        Build attempt = new Build(
                build,
                listener,
                build.getWorkspace(),
                () -> launcher,
                new Build.Variables(
                        environment,
                        Arguments.inFreestyleBuild(step.declared(), environment),
                        build.getSensitiveBuildVariables()),
                new Build.Attempt(UUID.randomUUID().toString(), 1));
        try {
            ExportedVariables.addTo(build, Pause.sitOut(step.attempt(attempt)).variables());
            return true;
        } catch (BerthException e) {
            throw attempt.explain(e);
        }
    }

    /** Offers the build step to every kind of project. */
    public abstract static class BuilderDescriptor extends BuildStepDescriptor<Builder> {
        @Override
        @SuppressWarnings("rawtypes")
        public boolean isApplicable(Class<? extends AbstractProject> type) {
            return true;
        }

        /** For the form, which by itself might find the inherited {@code getStep()} and so an abstract type. */
        public Descriptor<?> getStepDescriptor() throws NoSuchMethodException {
            return Jenkins.get()
                    .getDescriptorOrDie(
                            clazz.getMethod("getStep").getReturnType().asSubclass(AgentStep.class));
        }
    }
}
