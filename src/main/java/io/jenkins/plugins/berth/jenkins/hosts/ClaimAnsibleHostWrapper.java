package io.jenkins.plugins.berth.jenkins.hosts;

import edu.umd.cs.findbugs.annotations.SuppressFBWarnings;
import hudson.Extension;
import hudson.Launcher;
import hudson.model.AbstractBuild;
import hudson.model.AbstractProject;
import hudson.model.BuildListener;
import hudson.model.Executor;
import hudson.model.Result;
import hudson.model.Run;
import hudson.tasks.BuildWrapper;
import hudson.tasks.BuildWrapperDescriptor;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.Batches;
import io.jenkins.plugins.berth.jenkins.execution.AgentStep;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.Pause;
import io.jenkins.plugins.berth.jenkins.execution.StepBuilder;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;

/** Holds hosts for the build steps of a freestyle job. It keeps the Pipeline step, to share its arguments and form. */
public final class ClaimAnsibleHostWrapper extends BuildWrapper {
    private final ClaimAnsibleHostStep step;

    @DataBoundConstructor
    public ClaimAnsibleHostWrapper(ClaimAnsibleHostStep step) {
        this.step = step;
    }

    public ClaimAnsibleHostStep getStep() {
        return step;
    }

    @Override
    @SuppressWarnings("rawtypes")
    public Environment setUp(AbstractBuild build, Launcher launcher, BuildListener listener)
            throws IOException, InterruptedException {
        Acquisition acquisition = new Acquisition(step, build);
        try {
            new Runner(acquisition).perform(build, launcher, listener);
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (acquisition.claim != null) {
                acquisition.claim.end();
            }
            throw e;
        }
        return new Environment() {
            @Override
            public void buildEnvVars(Map<String, String> environment) {
                environment.putAll(acquisition.variables);
            }

            @Override
            public boolean tearDown(AbstractBuild finished, BuildListener log) {
                Objects.requireNonNull(acquisition.claim).end();
                return true;
            }
        };
    }

    private static final class Runner extends StepBuilder {
        private final AgentStep step;

        Runner(AgentStep step) {
            this.step = step;
        }

        @Override
        public AgentStep getStep() {
            return step;
        }
    }

    @SuppressFBWarnings(value = "SE_TRANSIENT_FIELD_NOT_RESTORED", justification = "a freestyle build never resumes")
    private static final class Acquisition extends AgentStep implements BuildClaim.User {
        private static final long serialVersionUID = 1L;

        private final ClaimAnsibleHostStep step;
        private final transient Run<?, ?> run;
        private transient @Nullable BuildClaim claim;
        private transient Map<String, String> variables = Map.of();

        Acquisition(ClaimAnsibleHostStep step, Run<?, ?> run) {
            this.step = step;
            this.run = run;
        }

        @Override
        protected AgentStep declared() {
            return step;
        }

        @Override
        protected StepResult perform(Build build) throws IOException, InterruptedException {
            BuildClaim begun = BuildClaim.begin(build, 0);
            claim = begun;
            ClaimOrder order = ClaimArguments.order(build, null);
            Batches batches = order.batch() == null ? null : Batches.of(begun.findCandidates(order), order.batch());
            if (batches != null && batches.count() > 1) {
                throw new BerthException(
                        "a freestyle build runs its steps once, so only a Pipeline can claim hosts in batches");
            }
            Pause queue = batches == null
                    ? begun.acquire(order, Instant.now())
                    : begun.acquire(order, batches, 0, Instant.now());
            return new Pause(queue.until(), () -> {
                        variables = queue.then().perform().variables();
                        begun.watch(this);
                        return StepResult.of("");
                    })
                    .asResult();
        }

        @Override
        public void lost(ClaimLost cause) {
            Executor executor = run.getExecutor();
            if (executor != null) {
                executor.interrupt(Result.ABORTED, cause);
            }
        }

        @Override
        public void disconnected() {
            lost(new ClaimLost("lost the agent that renewed its claim"));
        }
    }

    /** Offers the wrapper to every kind of project. */
    @Extension
    public static final class DescriptorImpl extends BuildWrapperDescriptor {
        @Override
        public String getDisplayName() {
            return "Claim a host of an Ansible inventory";
        }

        @Override
        public boolean isApplicable(AbstractProject<?, ?> project) {
            return true;
        }
    }
}
