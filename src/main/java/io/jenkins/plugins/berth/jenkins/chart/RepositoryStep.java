package io.jenkins.plugins.berth.jenkins.chart;

import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.execution.AgentStep;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.part.ChartArguments;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;

/** A step that may reach a chart repository, with the arguments that say how. */
public abstract class RepositoryStep extends AgentStep {
    private static final long serialVersionUID = 1L;

    @DataBoundSetter
    public @Nullable Object repositoryCredentialsId;

    @DataBoundSetter
    public @Nullable Object passCredentials;

    @DataBoundSetter
    public @Nullable Object repositoryCaFile;

    @DataBoundSetter
    public @Nullable Object repositoryCertFile;

    @DataBoundSetter
    public @Nullable Object repositoryKeyFile;

    @DataBoundSetter
    public @Nullable Object insecureSkipTlsVerify;

    @DataBoundSetter
    public @Nullable Object plainHttp;

    RepositoryStep() {}

    static Form access(String title) {
        return Form.of()
                .fold(
                        title,
                        ChartArguments.CREDENTIALS,
                        ChartArguments.PASS_CREDENTIALS,
                        ChartArguments.CA_FILE,
                        ChartArguments.CERT_FILE,
                        ChartArguments.KEY_FILE,
                        ChartArguments.INSECURE,
                        ChartArguments.PLAIN_HTTP);
    }

    static LocalChart localChart(Build build) {
        String path = build.get(ChartArguments.CHART);
        return new LocalChart(
                path, ChartArguments.reaching(build, path, "", password -> {}).build());
    }
}
