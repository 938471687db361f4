package io.jenkins.plugins.berth.jenkins.endpoint;

import hudson.Util;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.endpoint.MonEndpoints;
import io.jenkins.plugins.berth.engine.endpoint.MonRequest;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.DataBoundSetter;

/** A step that gives Ceph monitors their Services. */
public abstract class MonStep extends EndpointStep {
    private static final long serialVersionUID = 1L;

    private final ArrayList<String> mons;
    private @Nullable String cephVersion;
    private boolean msgr2Only;
    private @Nullable String owner;

    MonStep(@Nullable Object mons) {
        // With a setter, declarative would let them be left out, but refuse a call without names: monEndpoint 'a'.
        this.mons = new ArrayList<>(mons == null ? List.of() : MonArguments.MONS.stored(mons));
    }

    public List<String> getMons() {
        return new ArrayList<>(mons);
    }

    public @Nullable String getCephVersion() {
        return cephVersion;
    }

    public void setCephVersion(@Nullable String cephVersion) {
        this.cephVersion = Util.fixEmptyAndTrim(cephVersion);
    }

    @DataBoundSetter
    public void setCephVersion(Object cephVersion) {
        setCephVersion(cephVersion.toString());
    }

    public boolean isMsgr2Only() {
        return msgr2Only;
    }

    @DataBoundSetter
    public void setMsgr2Only(boolean msgr2Only) {
        this.msgr2Only = msgr2Only;
    }

    public @Nullable String getOwner() {
        return owner;
    }

    @DataBoundSetter
    public void setOwner(@Nullable String owner) {
        this.owner = Util.fixEmptyAndTrim(owner);
    }

    final MonEndpoints expose(Build build, MonRequest.Builder request) throws IOException, InterruptedException {
        Connection connection = connection(build);
        MonEndpoints endpoints = build.onAgent(new ExposeMons(
                connection, request.namespace(namespace(build, connection)).build()));
        if (!endpoints.monHost().isEmpty()) {
            build.listener().getLogger().println("The monitors are at " + endpoints.monHost());
        }
        return endpoints;
    }

    static Map<String, String> variables(MonEndpoints endpoints) {
        return Map.of("CEPH_MON_HOST", endpoints.monHost());
    }
}
