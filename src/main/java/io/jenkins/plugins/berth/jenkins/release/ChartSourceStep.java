package io.jenkins.plugins.berth.jenkins.release;

import com.cloudbees.plugins.credentials.common.StandardCredentials;
import com.cloudbees.plugins.credentials.common.UsernamePasswordCredentials;
import hudson.FilePath;
import hudson.Util;
import hudson.model.Item;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.jenkins.cluster.BuildCredentials;
import io.jenkins.plugins.berth.jenkins.cluster.CredentialsMenu;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.AncestorInPath;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** An operation that takes a chart, with the arguments that say where the chart is. */
public abstract class ChartSourceStep extends OperationStep {
    private static final long serialVersionUID = 1L;

    private final String chart;
    private @Nullable String repository;
    private @Nullable String version;
    private @Nullable String repositoryCredentialsId;
    private @Nullable String repositoryCaFile;
    private @Nullable String repositoryCertFile;
    private @Nullable String repositoryKeyFile;
    private boolean passCredentials;
    private boolean insecureSkipTlsVerify;
    private boolean plainHttp;

    ChartSourceStep(@Nullable String name, @Nullable String chart) {
        super(name);
        this.chart = Util.fixNull(chart).strip();
    }

    public String getChart() {
        return chart;
    }

    public @Nullable String getRepository() {
        return repository;
    }

    @DataBoundSetter
    public void setRepository(@Nullable String repository) {
        this.repository = Util.fixEmptyAndTrim(repository);
    }

    public @Nullable String getVersion() {
        return version;
    }

    @DataBoundSetter
    public void setVersion(@Nullable String version) {
        this.version = Util.fixEmptyAndTrim(version);
    }

    public @Nullable String getRepositoryCredentialsId() {
        return repositoryCredentialsId;
    }

    @DataBoundSetter
    public void setRepositoryCredentialsId(@Nullable String repositoryCredentialsId) {
        this.repositoryCredentialsId = Util.fixEmptyAndTrim(repositoryCredentialsId);
    }

    public @Nullable String getRepositoryCaFile() {
        return repositoryCaFile;
    }

    @DataBoundSetter
    public void setRepositoryCaFile(@Nullable String repositoryCaFile) {
        this.repositoryCaFile = Util.fixEmptyAndTrim(repositoryCaFile);
    }

    public @Nullable String getRepositoryCertFile() {
        return repositoryCertFile;
    }

    @DataBoundSetter
    public void setRepositoryCertFile(@Nullable String repositoryCertFile) {
        this.repositoryCertFile = Util.fixEmptyAndTrim(repositoryCertFile);
    }

    public @Nullable String getRepositoryKeyFile() {
        return repositoryKeyFile;
    }

    @DataBoundSetter
    public void setRepositoryKeyFile(@Nullable String repositoryKeyFile) {
        this.repositoryKeyFile = Util.fixEmptyAndTrim(repositoryKeyFile);
    }

    public boolean isPassCredentials() {
        return passCredentials;
    }

    @DataBoundSetter
    public void setPassCredentials(boolean passCredentials) {
        this.passCredentials = passCredentials;
    }

    public boolean isInsecureSkipTlsVerify() {
        return insecureSkipTlsVerify;
    }

    @DataBoundSetter
    public void setInsecureSkipTlsVerify(boolean insecureSkipTlsVerify) {
        this.insecureSkipTlsVerify = insecureSkipTlsVerify;
    }

    public boolean isPlainHttp() {
        return plainHttp;
    }

    @DataBoundSetter
    public void setPlainHttp(boolean plainHttp) {
        this.plainHttp = plainHttp;
    }

    /** Also tells the options to mask the repository's password. */
    final ChartRequest chartRequest(Build build, OperationOptions.Builder options) {
        String reference = Arguments.required("chart", build.expand(chart));
        String address = build.expand(repository);
        ChartRequest.Builder request = ChartRequest.builder(reference)
                .repository(address)
                .version(build.expand(version))
                .caFile(build.expand(repositoryCaFile))
                .clientCertificate(build.expand(repositoryCertFile), build.expand(repositoryKeyFile))
                .passCredentials(passCredentials)
                .insecureSkipTlsVerify(insecureSkipTlsVerify)
                .plainHttp(plainHttp);
        if (repositoryCredentialsId != null) {
            String host = address.isEmpty() && reference.contains("://") ? reference : address;
            StandardCredentials found = BuildCredentials.find(build.run(), repositoryCredentialsId, host);
            if (!(found instanceof UsernamePasswordCredentials login)) {
                throw BuildCredentials.wrongKind(found, "a username with password");
            }
            String password = login.getPassword().getPlainText();
            request.credentials(login.getUsername(), password);
            options.mask(password);
        }
        return request.build();
    }

    /** Charts are loaded and rendered in a workspace. */
    public abstract static class ChartSourceDescriptor extends OperationDescriptor {
        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of(Run.class, TaskListener.class, FilePath.class);
        }

        @POST
        public FormValidation doCheckChart(@QueryParameter String value) {
            return FormValidation.validateRequired(value);
        }

        @POST
        public ListBoxModel doFillRepositoryCredentialsIdItems(
                @AncestorInPath @Nullable Item item, @QueryParameter @Nullable String repositoryCredentialsId) {
            return CredentialsMenu.of(item, repositoryCredentialsId, UsernamePasswordCredentials.class);
        }
    }
}
