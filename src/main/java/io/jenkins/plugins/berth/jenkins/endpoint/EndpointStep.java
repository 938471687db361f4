package io.jenkins.plugins.berth.jenkins.endpoint;

import hudson.Util;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;

/** A step that makes Services, with the arguments that MongoDB's and Ceph's share. */
public abstract class EndpointStep extends ClusterStep {
    private static final long serialVersionUID = 1L;

    static final String SERVICES = "Services";
    static final Argument<String> IP_FAMILY =
            Argument.menu("ipFamily", "IP family", "(the cluster's first)", "IPv4", "IPv6");
    static final Argument<Integer> PORT = Argument.number("port", "Port", 1, 65_535);
    static final Argument<Boolean> DRY_RUN = Argument.flag("dryRun", "Dry run");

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
}
