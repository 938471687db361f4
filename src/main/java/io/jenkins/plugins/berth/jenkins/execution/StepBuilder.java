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
        try {
            StepResult result = getStep()
                    .perform(new Build(
                            build,
                            listener,
                            build.getWorkspace(),
                            new Build.Variables(environment, environment::expand, build.getSensitiveBuildVariables()),
                            new Build.Attempt(UUID.randomUUID().toString(), 1)));
            ExportedVariables.addTo(build, result.variables());
            return true;
        } catch (BerthException e) {
            throw new AbortException(e.getMessage());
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
