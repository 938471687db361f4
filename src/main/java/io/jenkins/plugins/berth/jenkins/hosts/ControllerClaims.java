package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.claim.ClaimStatus;
import io.jenkins.plugins.berth.engine.claim.Holder;
import io.jenkins.plugins.berth.engine.claim.HostClaims;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The claims that this controller keeps, and those that its builds have open anywhere. A build's end ends both. */
@Extension
@Restricted(NoExternalUse.class)
public final class ControllerClaims extends RunListener<Run<?, ?>> {
    private final Map<String, BuildClaim> openByHolder = new ConcurrentHashMap<>();
    private @Nullable HostClaims claims;

    static ControllerClaims get() {
        return ExtensionList.lookupSingleton(ControllerClaims.class);
    }

    static boolean isShuttingDown() {
        Jenkins jenkins = Jenkins.getInstanceOrNull();
        return jenkins == null || jenkins.isTerminating();
    }

    /** Each step is a holder of its own, so that the parallel branches of a build do not share a host. */
    static Holder holderFor(Run<?, ?> run, String operationId) {
        return new Holder(Holder.Kind.BUILD, operationId + "/" + run.getExternalizableId(), run.getFullDisplayName());
    }

    /** Null unless the holder is a build of this controller. */
    static @Nullable Run<?, ?> buildOf(Holder holder) {
        try (ACLContext ignored = ACL.as2(ACL.SYSTEM2)) {
            return holder.kind() == Holder.Kind.BUILD
                    ? Run.fromExternalizableId(holder.id().substring(holder.id().indexOf('/') + 1))
                    : null;
        } catch (IllegalArgumentException notOurs) {
            return null;
        }
    }

    @Terminator
    public static void suspend() {
        ControllerClaims own = get();
        own.openByHolder.values().forEach(BuildClaim::suspend);
        synchronized (own) {
            if (own.claims != null) {
                own.claims.close();
            }
        }
    }

    @Override
    public void onCompleted(Run<?, ?> run, TaskListener listener) {
        endClaimsOf(run);
    }

    @Override
    public void onDeleted(Run<?, ?> run) {
        endClaimsOf(run);
    }

    /** Drops the claims of builds that did not survive a restart. Waiters do the same for those in their way. */
    List<ClaimStatus> status() {
        claims().removeAll(this::isGone);
        return claims().status();
    }

    synchronized HostClaims claims() {
        if (claims == null) {
            claims = HostClaims.inFile(
                    Jenkins.get().getRootDir().toPath().resolve("berth-host-claims.json"), this::isGone);
        }
        return claims;
    }

    ClaimHandle open(ClaimRequest request, Events events) {
        return new OpenClaim("", claims(), claims().claim(request, events));
    }

    Collection<BuildClaim> open() {
        return openByHolder.values();
    }

    void register(BuildClaim claim) {
        openByHolder.put(claim.holder().id(), claim);
    }

    void forget(BuildClaim claim) {
        openByHolder.remove(claim.holder().id(), claim);
        remove(claim.holder().id());
    }

    void remove(String holderId) {
        claims().removeAll(holder -> holder.id().equals(holderId));
    }

    private void endClaimsOf(Run<?, ?> run) {
        openByHolder.values().stream().filter(claim -> claim.belongsTo(run)).forEach(BuildClaim::end);
        HostClaims loaded;
        synchronized (this) {
            loaded = claims;
        }
        if (loaded != null) {
            loaded.removeAll(holder ->
                    holder.id().substring(holder.id().indexOf('/') + 1).equals(run.getExternalizableId()));
        }
    }

    private boolean isGone(Holder holder) {
        if (openByHolder.containsKey(holder.id()) || isShuttingDown()) {
            return false;
        }
        Run<?, ?> run = buildOf(holder);
        return run == null || !(run.isBuilding() || run.isLogUpdated());
    }
}
