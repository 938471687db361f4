package io.jenkins.plugins.berth.jenkins.release;

import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.jenkins.execution.FormText;
import io.jenkins.plugins.berth.jenkins.execution.StepArguments;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.structs.describable.UninstantiatedDescribable;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** Reads and checks the form of a {@link DeployStep}, in which lists and maps are typed as text. */
@Restricted(NoExternalUse.class)
public abstract class DeployDescriptor extends ChartSourceStep.ChartSourceDescriptor {
    private static final List<String> LISTS = List.of("valuesFiles", "set", "setString", "setJson", "setFile");
    private static final List<String> TEXT_MAPS = List.of("secretValues", "labels");

    @Override
    public Map<String, Object> customInstantiate(Map<String, Object> arguments) {
        Map<String, Object> changed = StepArguments.withLists(super.customInstantiate(arguments), LISTS);
        if (changed.get("secretValues") instanceof Map<?, ?> nested) {
            changed.put("secretValues", ValuePaths.flattened(nested));
        }
        return StepArguments.withTextMaps(changed, TEXT_MAPS);
    }

    /** The Snippet Generator leaves a key such as {@code database.password} unquoted, which Groovy cannot read. */
    @Override
    public UninstantiatedDescribable customUninstantiate(UninstantiatedDescribable step) {
        Map<String, Object> arguments = new LinkedHashMap<>(step.getArguments());
        if (arguments.get("secretValues") instanceof Map<?, ?> paths) {
            arguments.put("secretValues", ValuePaths.nested(paths));
        }
        return super.customUninstantiate(step.withArguments(arguments));
    }

    @Override
    public Step newInstance(@Nullable StaplerRequest2 request, JSONObject form) throws FormException {
        JSONObject plain = StepArguments.withLists(form, LISTS);
        plain.remove("values");
        TEXT_MAPS.forEach(plain::remove);
        DeployStep step = (DeployStep) super.newInstance(request, plain);
        try {
            step.setValues(readValues(form.optString("values")));
            step.setSecretValues(FormText.pairs(form.optString("secretValues")));
            step.setLabels(FormText.pairs(form.optString("labels")));
        } catch (BerthException e) {
            throw new FormException(e.getMessage(), e, "values");
        }
        return step;
    }

    private static Map<String, Object> readValues(String yaml) {
        return Yaml.readMap(yaml, "values");
    }

    public String yamlOf(@Nullable Map<String, Object> values) {
        return values == null || values.isEmpty() ? "" : Yaml.writePretty(values);
    }

    @POST
    public FormValidation doCheckValues(@QueryParameter String value) {
        return FormText.checkAsTyped(value, DeployDescriptor::readValues);
    }

    @POST
    public FormValidation doCheckSecretValues(@QueryParameter String value) {
        return FormText.checkAsTyped(value, FormText::pairs);
    }

    @POST
    public FormValidation doCheckLabels(@QueryParameter String value) {
        return FormText.checkAsTyped(value, FormText::pairs);
    }

    @POST
    public ListBoxModel doFillPreviousValuesItems() {
        return Arguments.menu(DeployRequest.PreviousValues.class);
    }

    @POST
    public ListBoxModel doFillCrdsItems() {
        return Arguments.menu(DeployRequest.Crds.class);
    }
}
