package io.jenkins.plugins.berth.jenkins.chart;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.HookRun;
import io.jenkins.plugins.berth.engine.release.TestRequest;
import io.jenkins.plugins.berth.engine.release.TestResult;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.OperationArguments;
import io.jenkins.plugins.berth.jenkins.part.ReleaseArguments;
import io.jenkins.plugins.berth.jenkins.part.ReleasePlace;
import io.jenkins.plugins.berth.jenkins.part.Results;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Runs the test hooks of a release's latest revision, and fails the build if one fails. */
public final class TestReleaseStep extends ClusterStep {
    private static final long serialVersionUID = 1L;

    private static final Argument<List<String>> ONLY = Argument.list("tests", "Only these tests");
    private static final Argument<List<String>> EXCEPT = Argument.list("skip", "Skip these tests");

    public final @Nullable Object name;

    @DataBoundSetter
    public @Nullable Object tests;

    @DataBoundSetter
    public @Nullable Object skip;

    @DataBoundSetter
    public @Nullable Object junitFile;

    @DataBoundSetter
    public @Nullable Object timeout;

    @DataBoundSetter
    public @Nullable Object lockTimeout;

    @DataBoundConstructor
    public TestReleaseStep(@Nullable Object name) {
        this.name = name;
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        JUnitFile.check(build);
        ReleasePlace place = ReleasePlace.of(build);
        TestResult outcome = build.onAgent(new TestWork(
                place.connection(),
                new TestRequest(
                        ReleaseArguments.release(build, place),
                        Set.copyOf(build.get(ONLY)),
                        Set.copyOf(build.get(EXCEPT)),
                        OperationArguments.options(build).build())));
        List<Object> runs = new ArrayList<>();
        for (HookRun test : outcome.tests()) {
            runs.add(new LinkedHashMap<>(
                    Map.of("name", test.object().name(), "passed", test.succeeded(), "log", test.log())));
        }
        JUnitFile.write(build, outcome.toJUnitXml());
        if (!outcome.passed()) {
            throw new BerthException(outcome.cause());
        }
        if (runs.isEmpty()) {
            build.warn("no test of " + outcome.revision().release() + " was run");
        }
        Map<String, Object> result = Results.of(outcome.revision());
        result.put("results", runs);
        return StepResult.of(result);
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "testRelease";
        }

        @Override
        public String getDisplayName() {
            return "Test a Helm release";
        }

        @Override
        public Form form() {
            return Form.of(ReleaseArguments.NAME, JUnitFile.ARGUMENT, OperationArguments.TIMEOUT)
                    .then(ClusterArguments.FORM)
                    .fold(OperationArguments.MORE, ONLY, EXCEPT, OperationArguments.LOCK_TIMEOUT);
        }
    }
}
