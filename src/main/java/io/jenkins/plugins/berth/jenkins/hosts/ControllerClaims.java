package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.FilePath;
import hudson.init.Terminator;
import hudson.model.Computer;
import hudson.model.Item;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.ItemListener;
import hudson.model.listeners.RunListener;
import hudson.security.ACL;
import hudson.security.ACLContext;
import hudson.slaves.ComputerListener;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.claim.ClaimStatus;
import io.jenkins.plugins.berth.engine.claim.Holder;
import io.jenkins.plugins.berth.engine.claim.HostClaims;
import io.jenkins.plugins.berth.jenkins.execution.Chores;
import java.io.File;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The claims that this controller keeps, and those that its builds have open anywhere. A build's end ends both. */
@Extension
@Restricted(NoExternalUse.class)
public final class ControllerClaims extends RunListener<Run<?, ?>> {
    private static final Duration TIME_TO_ABORT = Duration.ofSeconds(15);

    private final Map<String, BuildClaim> openByHolder = new ConcurrentHashMap<>();
    private @Nullable HostClaims claims;
    private @Nullable ClaimLedger ledger;

    /** Jenkins counts as terminating only once the steps have been interrupted. */
    private volatile boolean shuttingDown;

    static ControllerClaims get() {
        return ExtensionList.lookupSingleton(ControllerClaims.class);
    }

    boolean isShuttingDown() {
        return shuttingDown;
    }

    /** Null unless the holder is a build of this controller. */
    @Nullable
    Run<?, ?> buildOf(Holder holder) {
        Optional<ClaimUse> use = ledger().of(holder.id());
        if (use.isPresent()) {
            return use.get().findBuild();
        }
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
        own.claimsIfOpen().ifPresent(HostClaims::close);
    }

    @Override
    public void onCompleted(Run<?, ?> run, TaskListener listener) {
        endClaimsOf(run, listener);
    }

    @Override
    public void onDeleted(Run<?, ?> run) {
        endClaimsOf(run, TaskListener.NULL);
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

    private synchronized Optional<HostClaims> claimsIfOpen() {
        return Optional.ofNullable(claims);
    }

    synchronized ClaimLedger ledger() {
        if (ledger == null) {
            ledger = new ClaimLedger(new File(Jenkins.get().getRootDir(), "berth-host-uses.xml"));
        }
        return ledger;
    }

    ClaimHandle open(ClaimRequest request, Events events, ClaimHandle.Names names) {
        return new OpenClaim("", claims(), claims().claim(request, events, OpenClaim.remembering(names)));
    }

    Collection<BuildClaim> open() {
        return openByHolder.values();
    }

    void register(BuildClaim claim) {
        openByHolder.put(claim.holder().id(), claim);
    }

    void forget(BuildClaim claim) {
        openByHolder.remove(claim.holder().id(), claim);
    }

    /** Ends a claim whose block has ended, as far as that can be done now. The rest is done when its agent is back. */
    void end(String holderId, TaskListener listener) {
        claims().removeAll(holder -> holder.id().equals(holderId));
        ledger().of(holderId).ifPresent(use -> end(use, listener));
    }

    private void end(ClaimUse use, TaskListener listener) {
        boolean first = use.isOpen();
        if (first) {
            use.until = System.currentTimeMillis();
        }
        if (use.filesLeft) {
            deleteFiles(use, listener);
        }
        if (use.leaseLeft) {
            Chores.attempt(listener, "release the claim yet", () -> {
                ClusterPool.removeLeaseOf(use);
                use.leaseLeft = false;
            });
        }
        ledger().save();
        Run<?, ?> build = first ? use.findBuild() : null;
        if (build != null) {
            ClaimedHostsAction.ended(build, use.holderId).ifPresent(hosts -> listener.getLogger()
                    .println(
                            use.leaseLeft
                                    ? hosts + " will be free when the agent is back or the lease ends"
                                    : "Released " + hosts));
        }
    }

    static void deleteFiles(ClaimUse use, TaskListener listener) {
        FilePath folder = use.findFolder();
        if (folder == null) {
            listener.getLogger().println("The claim's files will be deleted when " + use.node + " is back");
            return;
        }
        Chores.attempt(listener, "delete " + use.folder + " yet", () -> {
            folder.deleteRecursive();
            use.filesLeft = false;
        });
    }

    /** Ends what a crash, a restart or an agent's absence has left of the chosen claims. */
    private void sweep(Predicate<ClaimUse> chosen) {
        Computer.threadPoolForRemoting.execute(() -> ledger().all().stream()
                .filter(chosen)
                .filter(use -> use.isOpen()
                        ? !shuttingDown && !openByHolder.containsKey(use.holderId) && isOver(use.findBuild())
                        : use.isUntidy())
                .forEach(use -> end(use.holderId, TaskListener.NULL)));
    }

    private void endClaimsOf(Run<?, ?> run, TaskListener listener) {
        openByHolder.values().stream().filter(claim -> claim.belongsTo(run)).forEach(BuildClaim::end);
        ledger().all().stream()
                .filter(use -> use.isOpen()
                        && use.number == run.getNumber()
                        && use.job.equals(run.getParent().getFullName()))
                .forEach(use -> end(use.holderId, listener));
    }

    private boolean isGone(Holder holder) {
        return !openByHolder.containsKey(holder.id()) && !shuttingDown && isOver(buildOf(holder));
    }

    private static boolean isOver(@Nullable Run<?, ?> run) {
        return run == null || !(run.isBuilding() || run.isLogUpdated());
    }

    /** A freestyle build is not resumed, so it gives its hosts back while its agent is still there. */
    private void prepareForShutdown() {
        shuttingDown = true;
        CompletableFuture.allOf(openByHolder.values().stream()
                        .map(BuildClaim::abortUnlessResumable)
                        .toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, TIME_TO_ABORT.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    /** Follows jobs, and the controller's start and stop. */
    @Extension
    public static final class Jobs extends ItemListener {
        @Override
        public void onLoaded() {
            get().sweep(use -> true);
        }

        @Override
        public void onLocationChanged(Item item, String oldFullName, String newFullName) {
            get().ledger().moved(oldFullName, newFullName);
        }

        @Override
        public void onBeforeShutdown() {
            get().prepareForShutdown();
        }
    }

    /** Tidies up on agents that come back. */
    @Extension
    public static final class Agents extends ComputerListener {
        @Override
        public void onOnline(Computer computer, TaskListener listener) {
            if (!computer.getName().isEmpty()) {
                get().sweep(use -> use.node.equals(computer.getName()));
            }
        }
    }
}
