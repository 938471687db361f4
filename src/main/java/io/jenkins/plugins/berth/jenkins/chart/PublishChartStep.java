package io.jenkins.plugins.berth.jenkins.chart;

import hudson.Extension;
import io.jenkins.plugins.berth.engine.chart.source.ChartPublisher;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.DeclaredStepDescriptor;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.ChartArguments;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Uploads a chart's archive, and lists it on the build's page. */
public final class PublishChartStep extends RepositoryStep {
    private static final long serialVersionUID = 1L;

    private static final Argument<String> REPOSITORY =
            Argument.text("repository", "Repository address").required();
    private static final Argument<Boolean> OVERWRITE =
            Argument.flag("overwrite", "Replace a version that has other content");

    public final @Nullable Object chart;
    public final @Nullable Object repository;

    @DataBoundSetter
    public @Nullable Object overwrite;

    @DataBoundConstructor
    public PublishChartStep(@Nullable Object chart, @Nullable Object repository) {
        this.chart = chart;
        this.repository = repository;
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        String address = build.get(REPOSITORY);
        ChartPublisher.Published published = build.onAgent(new PublishWork(
                build.get(ChartArguments.CHART),
                ChartArguments.reaching(build, address, address, password -> {}).build(),
                build.get(OVERWRITE) ? ChartPublisher.IfDifferent.REPLACE : ChartPublisher.IfDifferent.REFUSE));
        build.listener()
                .getLogger()
                .println((published.uploaded() ? "Published " : "The repository already has ") + published.reference());
        PublishedChartAction.record(build.run(), published);
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("name", published.name());
        result.put("version", published.version());
        result.put("reference", published.reference());
        result.put("digest", published.digest());
        result.put("uploaded", published.uploaded());
        return new StepResult(
                result,
                Map.of("BERTH_CHART_REFERENCE", published.reference(), "BERTH_CHART_DIGEST", published.digest()));
    }

    @Extension
    public static final class DescriptorImpl extends DeclaredStepDescriptor {
        @Override
        public String getFunctionName() {
            return "publishChart";
        }

        @Override
        public String getDisplayName() {
            return "Publish a Helm chart";
        }

        @Override
        public Form form() {
            return Form.of(ChartArguments.CHART, REPOSITORY, OVERWRITE).then(access("Access to the repository"));
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }
    }
}
