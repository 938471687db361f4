package io.jenkins.plugins.berth.jenkins.cluster;

import hudson.model.AutoCompletionCandidates;
import hudson.model.Item;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.util.FormValidation;
import io.jenkins.plugins.berth.jenkins.execution.FormText;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jenkinsci.plugins.structs.describable.CustomDescribableModel;
import org.jenkinsci.plugins.structs.describable.UninstantiatedDescribable;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.AncestorInPath;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** Describes a {@link ClusterStep}. It needs no workspace unless a subclass says so. */
@Restricted(NoExternalUse.class)
public abstract class ClusterStepDescriptor extends StepDescriptor implements ClusterForm, CustomDescribableModel {
    private static final List<String> TARGET =
            List.of("kubeCluster", "credentialsId", "serverUrl", "kubeContext", "namespace");

    @Override
    public Set<? extends Class<?>> getRequiredContext() {
        return Set.of(Run.class, TaskListener.class);
    }

    /** A variable that was never set must not send a deployment to the default cluster or namespace. */
    @Override
    public Map<String, Object> customInstantiate(Map<String, Object> arguments) {
        TARGET.forEach(name -> refuseEmpty(arguments, name));
        return arguments;
    }

    /** For a customised step, the Snippet Generator would otherwise write the arguments in no order. */
    @Override
    public UninstantiatedDescribable customUninstantiate(UninstantiatedDescribable step) {
        return step.withArguments(new TreeMap<>(step.getArguments()));
    }

    protected static void refuseEmpty(Map<String, Object> arguments, String name) {
        Object value = arguments.get(name);
        if (arguments.containsKey(name) && (value == null || value.toString().isBlank())) {
            throw new IllegalArgumentException(emptyArgument(name));
        }
    }

    /** For a form's text area. */
    public String linesOf(@Nullable List<String> items) {
        return items == null ? "" : FormText.ofLines(items);
    }

    /** For a form's text area. */
    public String pairsOf(@Nullable Map<String, String> pairs) {
        return pairs == null ? "" : FormText.ofPairs(pairs);
    }

    static String emptyArgument(String name) {
        return name + " is empty: give it a value, or leave it out to use the default";
    }

    public AutoCompletionCandidates doAutoCompleteKubeCluster(
            @AncestorInPath @Nullable Item item, @QueryParameter String value) {
        AutoCompletionCandidates names = new AutoCompletionCandidates();
        if (CredentialsMenu.maySee(item)) {
            BerthConfiguration.get().getClusters().stream()
                    .map(NamedCluster::getName)
                    .filter(name -> name.startsWith(value))
                    .forEach(names::add);
        }
        return names;
    }

    @POST
    public FormValidation doCheckKubeCluster(@AncestorInPath @Nullable Item item, @QueryParameter String value) {
        return CredentialsMenu.maySee(item)
                ? FormText.check(value, BerthConfiguration.get()::cluster)
                : FormValidation.ok();
    }
}
