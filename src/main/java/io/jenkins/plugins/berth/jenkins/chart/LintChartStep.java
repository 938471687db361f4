package io.jenkins.plugins.berth.jenkins.chart;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.lint.Finding;
import io.jenkins.plugins.berth.engine.chart.lint.LintReport;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.Choices;
import io.jenkins.plugins.berth.jenkins.argument.DeclaredStepDescriptor;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.ChartArguments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Checks a chart in the workspace, and fails the build with Helm's verdict. */
public final class LintChartStep extends RenderingStep {
    private static final long serialVersionUID = 1L;

    private static final Argument<Boolean> STRICT = Argument.flag("strict", "Fail on warnings");
    private static final Argument<Boolean> SUBCHARTS = Argument.flag("withSubcharts", "Lint the subcharts too");

    public final @Nullable Object chart;

    @DataBoundSetter
    public @Nullable Object strict;

    @DataBoundSetter
    public @Nullable Object withSubcharts;

    @DataBoundSetter
    public @Nullable Object junitFile;

    @DataBoundConstructor
    public LintChartStep(@Nullable Object chart) {
        this.chart = chart;
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        List<LintReport> reports = build.onAgent(
                new LintWork(localChart(build), RenderArguments.read(build), build.get(STRICT), build.get(SUBCHARTS)));
        List<Object> findings = new ArrayList<>();
        for (LintReport report : reports) {
            build.listener().getLogger().println("Linting " + report.chart());
            for (Finding finding : report.findings()) {
                build.listener().getLogger().println(finding);
                findings.add(new LinkedHashMap<>(Map.of(
                        "chart",
                        report.chart(),
                        "severity",
                        Choices.spelling(finding.severity()),
                        "file",
                        finding.file(),
                        "line",
                        finding.line(),
                        "message",
                        finding.message())));
            }
        }
        JUnitFile.write(build, LintReport.toJUnitXml(reports));
        List<String> failed = reports.stream()
                .filter(LintReport::failed)
                .map(LintReport::chart)
                .toList();
        if (!failed.isEmpty()) {
            throw new BerthException("linting failed for " + String.join(", ", failed));
        }
        return StepResult.of(new LinkedHashMap<>(Map.of("findings", findings)));
    }

    @Extension
    public static final class DescriptorImpl extends DeclaredStepDescriptor {
        @Override
        public String getFunctionName() {
            return "lintChart";
        }

        @Override
        public String getDisplayName() {
            return "Lint a Helm chart";
        }

        @Override
        public Form form() {
            return Form.of(ChartArguments.CHART, STRICT, SUBCHARTS, JUnitFile.ARGUMENT)
                    .then(RenderArguments.FORM)
                    .then(access("Repositories of dependencies"));
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }
    }
}
