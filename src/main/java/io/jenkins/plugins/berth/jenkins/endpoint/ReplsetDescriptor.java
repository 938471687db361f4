package io.jenkins.plugins.berth.jenkins.endpoint;

import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.endpoint.ReplsetRequest;
import io.jenkins.plugins.berth.jenkins.execution.FormText;
import io.jenkins.plugins.berth.jenkins.execution.StepArguments;
import java.util.List;
import java.util.Map;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** Reads and checks the form of a {@link ReplsetStep}, in which lists and maps are typed as text. */
@Restricted(NoExternalUse.class)
public abstract class ReplsetDescriptor extends EndpointStep.EndpointDescriptor {
    private static final List<String> LISTS = List.of("sourceRanges");
    private static final List<String> MAPS = List.of("selector", "annotations", "memberAnnotations", "nodePorts");

    @Override
    public Map<String, Object> customInstantiate(Map<String, Object> arguments) {
        Map<String, Object> changed =
                StepArguments.withTextMaps(StepArguments.withLists(super.customInstantiate(arguments), LISTS), MAPS);
        if (changed.get("selector") instanceof CharSequence text) {
            changed.put("selector", selector(text.toString()));
        }
        return changed;
    }

    @Override
    public Step newInstance(@Nullable StaplerRequest2 request, JSONObject form) throws FormException {
        JSONObject plain = StepArguments.withLists(form, LISTS);
        MAPS.forEach(plain::remove);
        ReplsetStep step = (ReplsetStep) super.newInstance(request, plain);
        try {
            step.setSelector(selector(form.optString("selector")));
            step.setAnnotations(FormText.assignments(form.optString("annotations")));
            step.setMemberAnnotations(FormText.assignments(form.optString("memberAnnotations")));
            step.setNodePorts(FormText.assignments(form.optString("nodePorts")));
        } catch (BerthException e) {
            throw new FormException(e.getMessage(), e, "selector");
        }
        return step;
    }

    /** Also as kubectl takes it: {@code a=b,c=d}. */
    private static Map<String, String> selector(String text) {
        return FormText.assignments(text.replace(',', '\n'));
    }

    @POST
    public ListBoxModel doFillTypeItems() {
        return menu("(none: names inside the cluster)", "ClusterIP", "NodePort", "LoadBalancer");
    }

    @POST
    public ListBoxModel doFillTrafficPolicyItems() {
        return menu("(by type)", "Local", "Cluster");
    }

    @POST
    public FormValidation doCheckCluster(@QueryParameter String value) {
        return FormText.check(value, text -> ReplsetRequest.of(text, "rs").build());
    }

    @POST
    public FormValidation doCheckReplset(@QueryParameter String value) {
        return FormText.check(value, text -> ReplsetRequest.of("db", text).build());
    }

    @POST
    public FormValidation doCheckMembers(@QueryParameter String value) {
        return value.isBlank() ? FormValidation.ok() : FormValidation.validatePositiveInteger(value);
    }

    @POST
    public FormValidation doCheckSelector(@QueryParameter String value) {
        return FormText.check(
                value, text -> anyReplset().selector(selector(text)).build());
    }

    @POST
    public FormValidation doCheckDnsSuffix(@QueryParameter String value) {
        return FormText.check(value, text -> anyReplset().dnsSuffix(text).build());
    }

    @POST
    public FormValidation doCheckAnnotations(@QueryParameter String value) {
        return FormText.checkAsTyped(value, FormText::assignments);
    }

    @POST
    public FormValidation doCheckMemberAnnotations(@QueryParameter String value) {
        return FormText.check(value, text -> anyReplset().memberAnnotations(FormText.assignments(text)));
    }

    @POST
    public FormValidation doCheckNodePorts(@QueryParameter String value) {
        return FormText.checkAsTyped(value, FormText::assignments);
    }

    @POST
    public FormValidation doCheckTimeout(@QueryParameter String value) {
        return FormText.check(value, text -> StepArguments.duration("timeout", text));
    }

    private static ReplsetRequest.Builder anyReplset() {
        return ReplsetRequest.of("db", "rs");
    }
}
