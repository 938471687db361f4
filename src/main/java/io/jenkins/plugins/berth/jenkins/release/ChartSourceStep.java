package io.jenkins.plugins.berth.jenkins.release;

import hudson.Util;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;

/** An operation that takes a chart, with the arguments that say where the chart is. */
public abstract class ChartSourceStep extends OperationStep {
    private static final long serialVersionUID = 1L;

    @DataBoundSetter
    public @Nullable Object verify;

    @DataBoundSetter
    public @Nullable Object keyring;

    @DataBoundSetter
    public @Nullable Object keyringCredentialsId;

    private String chart;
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

    /** For a step to which the chart is optional. */
    final void chart(@Nullable String reference) {
        chart = Util.fixNull(reference).strip();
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
}
