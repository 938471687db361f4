package io.jenkins.plugins.berth.jenkins.endpoint;

import hudson.Util;
import hudson.util.FormValidation;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.endpoint.MonEndpoints;
import io.jenkins.plugins.berth.engine.endpoint.MonRequest;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.execution.FormText;
import io.jenkins.plugins.berth.jenkins.execution.StepArguments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** A step that gives Ceph monitors their Services. */
public abstract class MonStep extends EndpointStep {
    private static final long serialVersionUID = 1L;

    private final ArrayList<String> mons;
    private @Nullable String cephVersion;
    private boolean msgr2Only;
    private @Nullable String owner;

    MonStep(@Nullable List<String> mons) {
        this.mons = new ArrayList<>(Util.fixNull(mons));
    }

    public List<String> getMons() {
        return new ArrayList<>(mons);
    }

    public @Nullable String getCephVersion() {
        return cephVersion;
    }

    @DataBoundSetter
    public void setCephVersion(@Nullable String cephVersion) {
        this.cephVersion = Util.fixEmptyAndTrim(cephVersion);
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

    final MonRequest.Builder request(Build build) {
        MonRequest.Builder request = MonRequest.of(ids(build.expand(String.join(" ", mons))))
                .cephVersion(build.expand(cephVersion))
                .msgr2Only(msgr2Only)
                .owner(build.expand(owner))
                .ipFamily(build.expand(getIpFamily()));
        Optional.ofNullable(getPort()).ifPresent(request::port);
        return request;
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

    /** One variable or line may name several monitors. */
    private static List<String> ids(String text) {
        return Stream.of(text.split("[\\s,]+")).filter(id -> !id.isEmpty()).toList();
    }

    /** Reads and checks the form of a {@link MonStep}. */
    @Restricted(NoExternalUse.class)
    public abstract static class MonDescriptor extends EndpointDescriptor {
        private static final List<String> LISTS = List.of("mons");

        @Override
        public Map<String, Object> customInstantiate(Map<String, Object> arguments) {
            return StepArguments.withLists(super.customInstantiate(arguments), LISTS);
        }

        @Override
        public Step newInstance(@Nullable StaplerRequest2 request, JSONObject form) throws FormException {
            return super.newInstance(request, StepArguments.withLists(form, LISTS));
        }

        @POST
        public FormValidation doCheckMons(@QueryParameter String value) {
            return FormText.check(value, text -> MonRequest.of(ids(text)).build());
        }

        @POST
        public FormValidation doCheckCephVersion(@QueryParameter String value) {
            return FormText.check(
                    value, text -> MonRequest.of(List.of("a")).cephVersion(text).build());
        }

        @POST
        public FormValidation doCheckOwner(@QueryParameter String value) {
            return FormText.check(
                    value, text -> MonRequest.of(List.of("a")).owner(text).build());
        }
    }
}
