package io.jenkins.plugins.berth.jenkins.hosts;

import com.cloudbees.jenkins.plugins.sshcredentials.SSHUserPrivateKey;
import com.cloudbees.plugins.credentials.common.StandardCredentials;
import hudson.Extension;
import hudson.FilePath;
import hudson.Util;
import hudson.model.Item;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import hudson.util.Secret;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.claim.Login;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.jenkins.cluster.BuildCredentials;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import io.jenkins.plugins.berth.jenkins.cluster.CredentialsMenu;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.FormText;
import io.jenkins.plugins.berth.jenkins.execution.StepArguments;
import io.jenkins.plugins.berth.jenkins.execution.StepResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jenkinsci.plugins.plaincredentials.FileCredentials;
import org.jenkinsci.plugins.plaincredentials.StringCredentials;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.AncestorInPath;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** Holds hosts of an Ansible inventory for the length of a block. */
public final class ClaimAnsibleHostStep extends ClusterStep {
    private static final long serialVersionUID = 1L;

    private @Nullable String inventory;
    private @Nullable String inventoryText;
    private @Nullable String inventoryCredentialsId;
    private @Nullable String inventoryFrom;
    private String hosts = DescriptorImpl.DEFAULT_HOSTS;
    private int count = 1;
    private @Nullable String pool;
    private @Nullable String timeout;
    private @Nullable String leaseDuration;
    private @Nullable String user;
    private @Nullable String sshCredentialsId;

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

    /** Resolves the arguments, with their variables and credentials, for one attempt. */
    ClaimOrder order(Build build) throws IOException, InterruptedException {
        if (Stream.of(inventory, inventoryText, inventoryCredentialsId, inventoryFrom)
                        .filter(Objects::nonNull)
                        .count()
                != 1) {
            throw new BerthException("give one of inventory, inventoryText, inventoryCredentialsId and inventoryFrom");
        }
        ClaimOrder.Place place = null;
        if (!clusterChoice(build).isEmpty() || getNamespace() != null || inventoryFrom != null) {
            Connection connection = connection(build);
            place = new ClaimOrder.Place(connection, namespace(build, connection));
        }
        return new ClaimOrder(
                source(build, place),
                build.expand(hosts),
                login(build),
                place,
                pool == null ? ClaimRequest.DEFAULT_POOL : build.expand(pool),
                count,
                timeout == null ? null : StepArguments.duration("timeout", build.expand(timeout)),
                StepArguments.duration("leaseDuration", leaseDuration == null ? "5m" : build.expand(leaseDuration)));
    }

    private InventorySource source(Build build, ClaimOrder.@Nullable Place place) throws IOException {
        if (inventoryText != null) {
            return new InventorySource.Text("inventoryText", inventoryText);
        }
        if (inventoryCredentialsId != null) {
            String text = BuildCredentials.secretOf(BuildCredentials.find(build.run(), inventoryCredentialsId));
            return new InventorySource.Text("credentials \"" + inventoryCredentialsId + "\"", text);
        }
        return inventoryFrom != null
                ? new InventorySource.InCluster(Objects.requireNonNull(place), build.expand(inventoryFrom))
                : new InventorySource.InFiles(build.expand(inventory), build.isOnController());
    }

    private Login login(Build build) {
        String name = Util.fixEmpty(build.expand(user));
        if (sshCredentialsId == null) {
            return Login.as(name);
        }
        StandardCredentials credentials = BuildCredentials.find(build.run(), sshCredentialsId);
        if (!(credentials instanceof SSHUserPrivateKey key)
                || key.getPrivateKeys().isEmpty()) {
            throw BuildCredentials.wrongKind(credentials, "an SSH username with private key");
        }
        return new Login(
                name == null ? key.getUsername() : name,
                key.getPrivateKeys().get(0),
                Secret.toString(key.getPassphrase()));
    }

    /** Describes the step, and checks its form. */
    @Extension
    public static final class DescriptorImpl extends ClusterStepDescriptor {
        static final String DEFAULT_HOSTS = "all";

        @Override
        public String getFunctionName() {
            return "claimAnsibleHost";
        }

        @Override
        public String getDisplayName() {
            return "Claim a host of an Ansible inventory";
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        /** The step's label, which must not be the text of an inventory. */
        @Override
        public String argumentsToString(Map<String, Object> arguments) {
            return String.valueOf(arguments.getOrDefault("hosts", DEFAULT_HOSTS));
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of(Run.class, TaskListener.class, FilePath.class);
        }

        @Override
        public Map<String, Object> customInstantiate(Map<String, Object> arguments) {
            List.of("hosts", "pool", "sshCredentialsId").forEach(name -> refuseEmpty(arguments, name));
            return super.customInstantiate(arguments);
        }

        @POST
        public ListBoxModel doFillSshCredentialsIdItems(
                @AncestorInPath @Nullable Item item, @QueryParameter String sshCredentialsId) {
            return CredentialsMenu.of(item, sshCredentialsId, SSHUserPrivateKey.class);
        }

        @POST
        public ListBoxModel doFillInventoryCredentialsIdItems(
                @AncestorInPath @Nullable Item item, @QueryParameter String inventoryCredentialsId) {
            return CredentialsMenu.of(item, inventoryCredentialsId, FileCredentials.class, StringCredentials.class);
        }

        @POST
        public FormValidation doCheckTimeout(@QueryParameter String value) {
            return FormText.check(value, text -> StepArguments.duration("the timeout", text));
        }

        @POST
        public FormValidation doCheckLeaseDuration(@QueryParameter String value) {
            return FormText.check(value, text -> StepArguments.duration("the lease", text));
        }
    }
}
