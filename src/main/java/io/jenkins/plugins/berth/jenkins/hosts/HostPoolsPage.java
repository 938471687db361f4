package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.Extension;
import hudson.Util;
import hudson.model.Computer;
import hudson.model.RootAction;
import hudson.model.Run;
import hudson.remoting.RequestAbortedException;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.ClaimStatus;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;
import org.springframework.security.access.AccessDeniedException;

/** The pools of this controller, and of the clusters in which its builds have a claim just now. */
@Extension
@Restricted(NoExternalUse.class)
public final class HostPoolsPage implements RootAction {
    /** A place is empty for the controller. */
    public record Pool(String place, String name, List<Row> holders, List<Row> queue) {}

    /** The url is empty unless the holder is a build that the viewer may see. */
    public record Row(String id, String subject, String state, String holder, String url, String age) {}

    private static final String ON_CONTROLLER = "";
    private static final int PATIENCE_SECONDS = 5;

    @Override
    public String getIconFileName() {
        return "symbol-computer";
    }

    @Override
    public String getDisplayName() {
        return "Host pools";
    }

    @Override
    public String getUrlName() {
        return "berth-hosts";
    }

    public boolean isMayRelease() {
        return Jenkins.get().hasPermission(Jenkins.MANAGE);
    }

    public List<Pool> getPools() {
        Jenkins.get().checkPermission(Jenkins.READ);
        List<Pool> pools =
                new ArrayList<>(poolsOf(ON_CONTROLLER, ControllerClaims.get().status()));
        clusters().forEach((place, view) -> pools.addAll(poolsOf(place, view.claims())));
        return pools;
    }

    @POST
    public HttpResponse doRelease(@QueryParameter(required = true) String claim, @QueryParameter @Nullable String place)
            throws IOException, InterruptedException {
        Jenkins.get().checkPermission(Jenkins.MANAGE);
        String by = Jenkins.getAuthentication2().getName();
        try {
            if (place == null || place.equals(ON_CONTROLLER)) {
                ControllerClaims.get().claims().release(claim, by);
            } else {
                View view = clusters().get(place);
                if (view == null) {
                    return HttpResponses.errorWithoutStack(
                            409, "No build uses that cluster any more; use 'berth hosts release'.");
                }
                view.handle().release(claim, by);
            }
        } catch (BerthException e) {
            return HttpResponses.errorWithoutStack(502, e.getMessage());
        }
        return HttpResponses.redirectToDot();
    }

    private record View(ClaimHandle handle, String place, List<ClaimStatus> claims) {}

    /** Asks all agents at once, and leaves out those that do not answer. */
    private static Map<String, View> clusters() {
        List<CompletableFuture<Optional<View>>> answers = ControllerClaims.get().open().stream()
                .flatMap(claim -> claim.handle().stream())
                .map(handle -> CompletableFuture.supplyAsync(() -> view(handle), Computer.threadPoolForRemoting)
                        .completeOnTimeout(Optional.empty(), PATIENCE_SECONDS, TimeUnit.SECONDS))
                .toList();
        Map<String, View> views = new TreeMap<>();
        answers.forEach(answer -> answer.join().ifPresent(view -> views.putIfAbsent(view.place(), view)));
        return views;
    }

    private static Optional<View> view(ClaimHandle handle) {
        try {
            String place = handle.place();
            return place.equals(ON_CONTROLLER)
                    ? Optional.empty()
                    : Optional.of(new View(handle, place, handle.status()));
        } catch (IOException | InterruptedException | RequestAbortedException | BerthException unreachable) {
            return Optional.empty();
        }
    }

    private List<Pool> poolsOf(String place, List<ClaimStatus> claims) {
        boolean involved = claims.stream().anyMatch(claim -> isVisible(ControllerClaims.buildOf(claim.holder())));
        if (!place.equals(ON_CONTROLLER) && !involved && !isMayRelease()) {
            return List.of();
        }
        Map<String, Pool> pools = new LinkedHashMap<>();
        for (ClaimStatus claim : claims) {
            Pool pool = pools.computeIfAbsent(
                    claim.pool(), name -> new Pool(place, name, new ArrayList<>(), new ArrayList<>()));
            (claim.hosts().isEmpty() ? pool.queue() : pool.holders()).add(row(claim));
        }
        return List.copyOf(pools.values());
    }

    private static Row row(ClaimStatus claim) {
        Run<?, ?> build = ControllerClaims.buildOf(claim.holder());
        boolean hidden = build != null && !isVisible(build);
        return new Row(
                claim.id(),
                claim.subject(),
                claim.state().label(),
                hidden ? "a build that you may not see" : claim.holder().name(),
                build == null || hidden ? "" : build.getUrl(),
                Util.getTimeSpanString(Math.max(
                        0, Duration.between(claim.since(), Instant.now()).toMillis())));
    }

    /** Looked up by name as the viewer, so that the permissions of its folders count too. */
    private static boolean isVisible(@Nullable Run<?, ?> build) {
        try {
            return build != null
                    && Jenkins.get().getItemByFullName(build.getParent().getFullName()) != null;
        } catch (AccessDeniedException discoverOnly) {
            return false;
        }
    }
}
