package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.model.Item;
import hudson.model.Job;
import hudson.model.Run;
import hudson.security.SecurityRealm;
import io.jenkins.plugins.berth.engine.claim.Holder;
import java.util.List;
import java.util.UUID;
import jenkins.model.Jenkins;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;

/** Names holders in a build's log. Whoever reads that later is not known, so it names only jobs that all of them may see. */
record HolderNames(Job<?, ?> waiter) implements ClaimHandle.Names {
    @Override
    public String of(Holder holder) {
        if (holder.kind() != Holder.Kind.BUILD) {
            return holder.name();
        }
        Run<?, ?> build = ControllerClaims.get().buildOf(holder);
        if (build == null) {
            return Jenkins.get().isUseSecurity() ? "another build" : holder.name();
        }
        Authentication leastReader = isVisible(waiter, Jenkins.ANONYMOUS2)
                ? Jenkins.ANONYMOUS2
                : new UsernamePasswordAuthenticationToken(
                        UUID.randomUUID().toString(), "", List.of(SecurityRealm.AUTHENTICATED_AUTHORITY2));
        return build.getParent().equals(waiter) || isVisible(build.getParent(), leastReader)
                ? build.getFullDisplayName()
                : "a build of another job";
    }

    /** The permissions of its folders count too. */
    static boolean isVisible(Item item, Authentication viewer) {
        return item.hasPermission2(viewer, Item.READ)
                && (item.getParent() instanceof Item folder
                        ? isVisible(folder, viewer)
                        : Jenkins.get().hasPermission2(viewer, Jenkins.READ));
    }
}
