package io.jenkins.plugins.berth.jenkins.endpoint;

import hudson.Util;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.endpoint.ReplsetEndpoint;
import io.jenkins.plugins.berth.engine.endpoint.ReplsetRequest;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;

/** A step that exposes a MongoDB replica set. */
public abstract class ReplsetStep extends EndpointStep {
    private static final long serialVersionUID = 1L;

    static final String URI_VARIABLE = "MONGODB_URI";

    private final String cluster;
    private final String replset;
    private @Nullable String type;
    private @Nullable Integer members;
    private LinkedHashMap<String, String> selector = new LinkedHashMap<>();
    private @Nullable String dnsSuffix;
    private @Nullable String trafficPolicy;
    private LinkedHashMap<String, String> annotations = new LinkedHashMap<>();
    private LinkedHashMap<String, String> memberAnnotations = new LinkedHashMap<>();
    private LinkedHashMap<String, String> nodePorts = new LinkedHashMap<>();
    private ArrayList<String> sourceRanges = new ArrayList<>();
    private boolean publishNotReadyAddresses = true;
    private @Nullable String timeout;

    @DataBoundSetter
    public boolean prune;

    ReplsetStep(@Nullable String cluster, @Nullable String replset) {
        this.cluster = Util.fixNull(cluster).strip();
        this.replset = Util.fixNull(replset).strip();
    }

    public String getCluster() {
        return cluster;
    }

    public String getReplset() {
        return replset;
    }

    public @Nullable String getType() {
        return type;
    }

    @DataBoundSetter
    public void setType(@Nullable String type) {
        this.type = Util.fixEmptyAndTrim(type);
    }

    public @Nullable Integer getMembers() {
        return members;
    }

    @DataBoundSetter
    public void setMembers(@Nullable Integer members) {
        this.members = members;
    }

    public Map<String, String> getSelector() {
        return new LinkedHashMap<>(selector);
    }

    public void setSelector(Map<String, String> selector) {
        this.selector = new LinkedHashMap<>(selector);
    }

    @DataBoundSetter
    public void setSelector(Object selector) {
        setSelector(ReplsetArguments.SELECTOR.stored(selector));
    }

    public @Nullable String getDnsSuffix() {
        return dnsSuffix;
    }

    @DataBoundSetter
    public void setDnsSuffix(@Nullable String dnsSuffix) {
        this.dnsSuffix = Util.fixEmptyAndTrim(dnsSuffix);
    }

    public @Nullable String getTrafficPolicy() {
        return trafficPolicy;
    }

    @DataBoundSetter
    public void setTrafficPolicy(@Nullable String trafficPolicy) {
        this.trafficPolicy = Util.fixEmptyAndTrim(trafficPolicy);
    }

    public Map<String, String> getAnnotations() {
        return new LinkedHashMap<>(annotations);
    }

    public void setAnnotations(Map<String, String> annotations) {
        this.annotations = new LinkedHashMap<>(annotations);
    }

    @DataBoundSetter
    public void setAnnotations(Object annotations) {
        setAnnotations(ReplsetArguments.ANNOTATIONS.stored(annotations));
    }

    public Map<String, String> getMemberAnnotations() {
        return new LinkedHashMap<>(memberAnnotations);
    }

    public void setMemberAnnotations(Map<String, String> memberAnnotations) {
        this.memberAnnotations = new LinkedHashMap<>(memberAnnotations);
    }

    @DataBoundSetter
    public void setMemberAnnotations(Object memberAnnotations) {
        setMemberAnnotations(ReplsetArguments.MEMBER_ANNOTATIONS.stored(memberAnnotations));
    }

    public Map<String, String> getNodePorts() {
        return new LinkedHashMap<>(nodePorts);
    }

    public void setNodePorts(Map<String, String> nodePorts) {
        this.nodePorts = new LinkedHashMap<>(nodePorts);
    }

    @DataBoundSetter
    public void setNodePorts(Object nodePorts) {
        setNodePorts(ReplsetArguments.NODE_PORTS.stored(nodePorts));
    }

    public List<String> getSourceRanges() {
        return new ArrayList<>(sourceRanges);
    }

    public void setSourceRanges(List<String> sourceRanges) {
        this.sourceRanges = new ArrayList<>(sourceRanges);
    }

    @DataBoundSetter
    public void setSourceRanges(Object sourceRanges) {
        setSourceRanges(ReplsetArguments.SOURCE_RANGES.stored(sourceRanges));
    }

    public boolean isPublishNotReadyAddresses() {
        return publishNotReadyAddresses;
    }

    @DataBoundSetter
    public void setPublishNotReadyAddresses(boolean publishNotReadyAddresses) {
        this.publishNotReadyAddresses = publishNotReadyAddresses;
    }

    public @Nullable String getTimeout() {
        return timeout;
    }

    @DataBoundSetter
    public void setTimeout(@Nullable String timeout) {
        this.timeout = Util.fixEmptyAndTrim(timeout);
    }

    final ReplsetEndpoint expose(Build build, ReplsetRequest.Builder request) throws IOException, InterruptedException {
        Connection connection = connection(build);
        ReplsetEndpoint endpoint = build.onAgent(new ExposeReplset(
                connection, request.namespace(namespace(build, connection)).build()));
        if (!endpoint.uri().isEmpty()) {
            build.listener()
                    .getLogger()
                    .println((endpoint.options().isEmpty()
                                    ? "The sharded cluster " + endpoint.cluster()
                                    : "Replica set " + endpoint.replset())
                            + " is at " + endpoint.uri());
        }
        return endpoint;
    }

    static Map<String, String> variables(ReplsetEndpoint endpoint) {
        return Map.of(URI_VARIABLE, endpoint.uri(), "MONGODB_MEMBERS", String.join(",", endpoint.members()));
    }
}
