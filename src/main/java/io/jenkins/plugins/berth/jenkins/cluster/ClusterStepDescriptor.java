package io.jenkins.plugins.berth.jenkins.cluster;

import hudson.model.AutoCompletionCandidates;
import hudson.model.Item;
import io.jenkins.plugins.berth.jenkins.argument.DeclaredStepDescriptor;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.AncestorInPath;
import org.kohsuke.stapler.QueryParameter;

/** Describes a step that has the {@link ClusterArguments}. */
@Restricted(NoExternalUse.class)
public abstract class ClusterStepDescriptor extends DeclaredStepDescriptor {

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
}
