package io.jenkins.plugins.berth.jenkins.chart;

import com.cloudbees.plugins.credentials.common.StandardCredentials;
import hudson.Extension;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.argument.DeclaredStepDescriptor;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.BuildCredentials;
import io.jenkins.plugins.berth.jenkins.cluster.CredentialsMenu;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import io.jenkins.plugins.berth.jenkins.part.ChartArguments;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jenkinsci.plugins.plaincredentials.FileCredentials;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Packages a chart's folder with its dependencies, and signs the archive. */
public final class PackageChartStep extends RepositoryStep {
    private static final long serialVersionUID = 1L;

    private static final Argument<String> VERSION = Argument.text("version", "Version of the package");
    private static final Argument<String> APP_VERSION = Argument.text("appVersion", "Application version");
    private static final Argument<String> DESTINATION = Argument.text("destination", "Destination directory");
    private static final Argument<String> KEYS = CredentialsMenu.argument(
            "signingKeyCredentialsId", "Signing key", FileCredentials.class, StringCredentials.class);
    private static final Argument<String> KEY_NAME = Argument.text("signingKey", "Name of the key");
    private static final Argument<String> PASSPHRASE = CredentialsMenu.argument(
            "passphraseCredentialsId", "Passphrase of the key", StringCredentials.class, FileCredentials.class);

    public final @Nullable Object chart;

    @DataBoundSetter
    public @Nullable Object version;

    @DataBoundSetter
    public @Nullable Object appVersion;

    @DataBoundSetter
    public @Nullable Object destination;

    @DataBoundSetter
    public @Nullable Object signingKeyCredentialsId;

    @DataBoundSetter
    public @Nullable Object signingKey;

    @DataBoundSetter
    public @Nullable Object passphraseCredentialsId;

    @DataBoundConstructor
    public PackageChartStep(@Nullable Object chart) {
        this.chart = chart;
    }

    @Override
    protected StepResult perform(Build build) throws IOException, InterruptedException {
        Map<String, String> made = build.onAgent(new PackageWork(
                localChart(build), build.get(VERSION), build.get(APP_VERSION), build.get(DESTINATION), signing(build)));
        return new StepResult(made, Map.of("BERTH_CHART_FILE", made.getOrDefault("file", "")));
    }

    private static PackageWork.@Nullable Signing signing(Build build) throws IOException {
        Optional<byte[]> keys = ChartArguments.keys(build, KEYS);
        Optional<StandardCredentials> passphrase = BuildCredentials.find(build, PASSPHRASE, "");
        if (keys.isEmpty()) {
            if (passphrase.isPresent() || !build.get(KEY_NAME).isEmpty()) {
                throw new BerthException("signing needs " + build.arguments().nameOf(KEYS));
            }
            return null;
        }
        return new PackageWork.Signing(
                "the credentials \"" + build.get(KEYS) + "\"",
                keys.get(),
                build.get(KEY_NAME),
                passphrase.isEmpty()
                        ? ""
                        : BuildCredentials.secretOf(passphrase.get())
                                .lines()
                                .findFirst()
                                .orElse(""),
                build.arguments().nameOf(PASSPHRASE));
    }

    @Extension
    public static final class DescriptorImpl extends DeclaredStepDescriptor {
        @Override
        public String getFunctionName() {
            return "packageChart";
        }

        @Override
        public String getDisplayName() {
            return "Package a Helm chart";
        }

        @Override
        public Form form() {
            return Form.of(ChartArguments.CHART, VERSION, APP_VERSION, DESTINATION)
                    .fold("Signature", KEYS, KEY_NAME, PASSPHRASE)
                    .then(access("Repositories of dependencies"));
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }
    }
}
