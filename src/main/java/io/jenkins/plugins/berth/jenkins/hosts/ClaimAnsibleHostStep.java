package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.Extension;
import hudson.Util;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.util.Map;
import java.util.Set;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Holds hosts of an Ansible inventory for the length of a block. */
public final class ClaimAnsibleHostStep extends ClusterStep {
    private static final long serialVersionUID = 1L;

    private @Nullable String inventory;
    private @Nullable String inventoryText;
    private @Nullable String inventoryCredentialsId;
    private @Nullable String inventoryFrom;
    private String hosts = ClaimArguments.ALL_HOSTS;
    private int count = 1;
    private @Nullable String pool;
    private @Nullable String timeout;
    private @Nullable String leaseDuration;
    private @Nullable String user;
    private @Nullable String sshCredentialsId;

    @DataBoundSetter
    public boolean all;

    @DataBoundSetter
    public @Nullable Object batch;

    @DataBoundConstructor
    public ClaimAnsibleHostStep() {}

    public @Nullable String getInventory() {
        return inventory;
    }

    @DataBoundSetter
    public void setInventory(@Nullable String inventory) {
        this.inventory = Util.fixEmptyAndTrim(inventory);
    }

    public @Nullable String getInventoryText() {
        return inventoryText;
    }

    @DataBoundSetter
    public void setInventoryText(@Nullable String inventoryText) {
        this.inventoryText = Util.fixEmpty(inventoryText);
    }

    public @Nullable String getInventoryCredentialsId() {
        return inventoryCredentialsId;
    }

    @DataBoundSetter
    public void setInventoryCredentialsId(@Nullable String inventoryCredentialsId) {
        this.inventoryCredentialsId = Util.fixEmptyAndTrim(inventoryCredentialsId);
    }

    public @Nullable String getInventoryFrom() {
        return inventoryFrom;
    }

    @DataBoundSetter
    public void setInventoryFrom(@Nullable String inventoryFrom) {
        this.inventoryFrom = Util.fixEmptyAndTrim(inventoryFrom);
    }

    public @Nullable String getPool() {
        return pool;
    }

    @DataBoundSetter
    public void setPool(@Nullable String pool) {
        this.pool = Util.fixEmptyAndTrim(pool);
    }

    public @Nullable String getTimeout() {
        return timeout;
    }

    @DataBoundSetter
    public void setTimeout(@Nullable String timeout) {
        this.timeout = Util.fixEmptyAndTrim(timeout);
    }

    public @Nullable String getLeaseDuration() {
        return leaseDuration;
    }

    @DataBoundSetter
    public void setLeaseDuration(@Nullable String leaseDuration) {
        this.leaseDuration = Util.fixEmptyAndTrim(leaseDuration);
    }

    public @Nullable String getUser() {
        return user;
    }

    @DataBoundSetter
    public void setUser(@Nullable String user) {
        this.user = Util.fixEmptyAndTrim(user);
    }

    public @Nullable String getSshCredentialsId() {
        return sshCredentialsId;
    }

    @DataBoundSetter
    public void setSshCredentialsId(@Nullable String sshCredentialsId) {
        this.sshCredentialsId = Util.fixEmptyAndTrim(sshCredentialsId);
    }

    public String getHosts() {
        return hosts;
    }

    @DataBoundSetter
    public void setHosts(String hosts) {
        this.hosts = hosts.strip();
    }

    public int getCount() {
        return count;
    }

    @DataBoundSetter
    public void setCount(int count) {
        this.count = count;
    }

    @Override
    public StepExecution start(StepContext context) {
        return ClaimExecution.of(this, context);
    }

    @Override
    protected StepResult perform(Build build) {
        throw new IllegalStateException("a claim is only made around a block or a build");
    }

    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        @Override
        public String getFunctionName() {
            return "claimAnsibleHost";
        }

        @Override
        public String getDisplayName() {
            return "Claim a host of an Ansible inventory";
        }

        @Override
        public Form form() {
            return ClaimArguments.FORM;
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return WORKSPACE;
        }

        /** The step's label, which must not be the text of an inventory. */
        @Override
        public String argumentsToString(Map<String, Object> arguments) {
            return String.valueOf(arguments.getOrDefault("hosts", ClaimArguments.ALL_HOSTS));
        }
    }
}
