package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.Extension;
import hudson.Util;
import hudson.model.Item;
import hudson.model.RootAction;
import hudson.model.Run;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.ClaimStatus;
import io.jenkins.plugins.berth.engine.claim.Holder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** The pools of this controller, and of the clusters in which its builds have claimed hosts lately. */
@Extension
@Restricted(NoExternalUse.class)
public final class HostPoolsPage implements RootAction {
    /**
     * One pool as the page shows it.
     *
     * @param place empty for the controller
     * @param warning why the rows are only what this controller remembers, or empty
     */
    public record Pool(
            String place,
            String name,
            String warning,
            List<Row> holders,
            List<Row> queue,
            List<String> free,
            List<Row> recent) {}

    /** The url is empty unless the holder is a build that the viewer may see, and the id unless it can be released. */
    public record Row(String id, String subject, String state, String holder, String url, String age) {}

    static final int MOST_FREE_HOSTS = 1000;

    private static final String ON_CONTROLLER = "";
    private static final String HIDDEN = "a build that you may not see";
    private static final int MOST_RECENT = 10;
    private static final Duration LATELY = Duration.ofDays(7);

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
        long cutOff = System.currentTimeMillis() - LATELY.toMillis();
        Map<String, List<ClaimUse>> byPlace = ControllerClaims.get().ledger().all().stream()
                .filter(use -> use.isOpen() || use.until > cutOff)
                .filter(use -> !use.pool.isEmpty() && (use.cluster == null) == use.place.equals(ON_CONTROLLER))
                .filter(use -> isMayRelease() || isVisible(use.findJob()))
                .collect(Collectors.groupingBy(use -> use.place, TreeMap::new, Collectors.toList()));
        List<ClaimUse> local = Objects.requireNonNullElse(byPlace.remove(ON_CONTROLLER), List.of());
        List<Pool> pools =
                new ArrayList<>(poolsOf(ON_CONTROLLER, ControllerClaims.get().status(), local, ""));
        Map<String, ClusterInquiry<List<ClaimStatus>>> inquiries = new TreeMap<>();
        byPlace.keySet().forEach(place -> inquiries.put(place, ClusterInquiry.status(place)));
        for (Map.Entry<String, ClusterInquiry<List<ClaimStatus>>> inquiry : inquiries.entrySet()) {
            String place = inquiry.getKey();
            List<ClaimUse> uses = Objects.requireNonNull(byPlace.get(place));
            try {
                pools.addAll(poolsOf(place, inquiry.getValue().answer(), uses, ""));
            } catch (BerthException e) {
                String warning = "The claims there cannot be read: " + e.getMessage()
                        + ". These are this controller's own, as it last knew them.";
                pools.addAll(poolsOf(place, List.of(), uses, warning));
            }
        }
        return pools;
    }

    @POST
    public HttpResponse doRelease(
            @QueryParameter(required = true) String claim, @QueryParameter @Nullable String place) {
        Jenkins.get().checkPermission(Jenkins.MANAGE);
        String by = Jenkins.getAuthentication2().getName();
        try {
            if (place == null || place.equals(ON_CONTROLLER)) {
                ControllerClaims.get().claims().askToRelease(claim, by);
            } else {
                ClusterInquiry.release(place, claim, by).answer();
            }
        } catch (BerthException e) {
            return HttpResponses.forwardToView(this, "index")
                    .with("problem", "The claim may not have been released: " + e.getMessage());
        }
        return HttpResponses.redirectToDot();
    }

    private List<Pool> poolsOf(String place, List<ClaimStatus> claims, List<ClaimUse> uses, String warning) {
        Set<String> names = new TreeSet<>();
        claims.forEach(claim -> names.add(claim.pool()));
        uses.forEach(use -> names.add(use.pool));
        List<Pool> pools = new ArrayList<>();
        for (String name : names) {
            List<ClaimUse> own =
                    uses.stream().filter(use -> use.pool.equals(name)).toList();
            List<Row> holders = new ArrayList<>();
            List<Row> queue = new ArrayList<>();
            Set<String> free = new LinkedHashSet<>();
            if (warning.isEmpty()) {
                own.forEach(use -> free.addAll(use.candidates));
            } else {
                own.stream().filter(ClaimUse::isOpen).forEach(use -> (use.hosts.isEmpty() ? queue : holders)
                        .add(row(use)));
            }
            claims.stream().filter(claim -> claim.pool().equals(name)).forEach(claim -> {
                (claim.hosts().isEmpty() ? queue : holders).add(row(claim));
                claim.hosts().forEach(free::remove);
            });
            List<Row> recent = own.stream()
                    .filter(use -> !use.isOpen() && !use.hosts.isEmpty())
                    .sorted(Comparator.<ClaimUse>comparingLong(use -> use.until).reversed())
                    .limit(MOST_RECENT)
                    .map(HostPoolsPage::row)
                    .toList();
            pools.add(new Pool(
                    place,
                    name,
                    warning,
                    holders,
                    queue,
                    free.stream().limit(MOST_FREE_HOSTS).toList(),
                    recent));
        }
        return pools;
    }

    private Row row(ClaimStatus claim) {
        ControllerClaims controller = ControllerClaims.get();
        Run<?, ?> build = controller.buildOf(claim.holder());
        boolean visible = build != null && isVisible(build.getParent());
        boolean named = claim.holder().kind() != Holder.Kind.BUILD
                || (build == null && Jenkins.get().hasPermission(Jenkins.ADMINISTER));
        boolean away = controller
                .ledger()
                .of(claim.holder().id())
                .filter(use -> use.findFolder() == null)
                .isPresent();
        return new Row(
                claim.id(),
                claim.subject(),
                claim.state().label() + (away ? ", its agent is offline" : ""),
                build != null && visible
                        ? build.getFullDisplayName()
                        : named ? claim.holder().name() : HIDDEN,
                build != null && visible ? build.getUrl() : "",
                span(claim.since().toEpochMilli(), System.currentTimeMillis()));
    }

    private static Row row(ClaimUse use) {
        Run<?, ?> build = use.findBuild();
        boolean visible = build != null && isVisible(build.getParent());
        long now = System.currentTimeMillis();
        return new Row(
                "",
                use.hosts.isEmpty() ? use.pattern : String.join(", ", use.hosts),
                use.isOpen() ? (use.hosts.isEmpty() ? "waiting" : "holding") : "ended " + span(use.until, now) + " ago",
                build == null ? "a deleted build" : visible ? build.getFullDisplayName() : HIDDEN,
                build != null && visible ? build.getUrl() : "",
                span(use.since, use.isOpen() ? now : use.until));
    }

    private static String span(long from, long to) {
        return Util.getTimeSpanString(Math.max(0, to - from));
    }

    private static boolean isVisible(@Nullable Item job) {
        return job != null && HolderNames.isVisible(job, Jenkins.getAuthentication2());
    }
}
