package io.jenkins.plugins.berth.jenkins.endpoint;

import hudson.Util;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStepDescriptor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** A step that makes Services, with the arguments that MongoDB's and Ceph's share. */
public abstract class EndpointStep extends ClusterStep {
    private static final long serialVersionUID = 1L;

    private @Nullable String ipFamily;
    private @Nullable Integer port;

    EndpointStep() {}

    public @Nullable String getIpFamily() {
        return ipFamily;
    }

    @DataBoundSetter
    public void setIpFamily(@Nullable String ipFamily) {
        this.ipFamily = Util.fixEmptyAndTrim(ipFamily);
    }

    public @Nullable Integer getPort() {
        return port;
    }

    @DataBoundSetter
    public void setPort(@Nullable Integer port) {
        this.port = port;
    }

    /** Describes an {@link EndpointStep}. */
    @Restricted(NoExternalUse.class)
    public abstract static class EndpointDescriptor extends ClusterStepDescriptor {
        /** The first entry leaves the argument out. */
        static ListBoxModel menu(String unset, String... choices) {
            ListBoxModel menu = new ListBoxModel(new ListBoxModel.Option(unset, ""));
            Stream.of(choices).forEach(menu::add);
            return menu;
        }

        @POST
        public ListBoxModel doFillIpFamilyItems() {
            return menu("(the cluster's first)", "IPv4", "IPv6");
        }

        @POST
        public FormValidation doCheckPort(@QueryParameter String value) {
            return value.isBlank() ? FormValidation.ok() : FormValidation.validateIntegerInRange(value, 1, 65_535);
        }
    }
}
