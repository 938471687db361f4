package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Cuts each operation off before and after every one of its writes, as if its process had died there. */
class CrashTest {
    private static final int CASES_AT_ONCE = 8;
    private static final String HOOKS =
            """
            hooks:
              - {name: migrate, pod: true, events: 'pre-install,pre-upgrade,pre-rollback,pre-delete'}
              - {name: announce, instant: true, policy: hook-succeeded,
                 events: 'post-install,post-upgrade,post-rollback,post-delete'}
            """;
    private static final String FIRST = HOOKS + "maps: [shared, first]\nmessage: first";
    private static final String SECOND = HOOKS + "maps: [shared, second]\nmessage: second";

    /** An operation, the revisions before it, its number of writes, and the objects once it is done. */
    record Scenario(Deployment.Action action, List<String> before, int writes, Map<String, String> after) {
        @Override
        public String toString() {
            return action.toString();
        }
    }

    record Cut(Scenario scenario, int write, boolean landed) {}

    /** docs/releases.md gives the number of cases: six for each write, less one. */
    static List<Scenario> scenarios() {
        Map<String, String> first = Map.of("shared", "first", "first", "first");
        return List.of(
                new Scenario(Deployment.Action.INSTALL, List.of(), 13, first),
                new Scenario(
                        Deployment.Action.UPGRADE,
                        List.of(FIRST, FIRST),
                        16,
                        Map.of("shared", "second", "second", "second")),
                new Scenario(Deployment.Action.ROLLBACK, List.of(FIRST, SECOND), 16, first),
                new Scenario(Deployment.Action.UNINSTALL, List.of(FIRST, FIRST), 15, Map.of()));
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void theCasesCoverEveryWrite(Scenario scenario) {
        Site site = prepared(scenario);
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(proxy.connection().build())) {
            perform(scenario, site, new Releases(cluster, Events.NONE));
            assertThat(proxy.writes()).hasSize(scenario.writes());
        }
        assertThat(site.messages()).isEqualTo(scenario.after());
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void theNextCommandSucceedsAndLeavesNoOrphan(Scenario scenario) {
        forEveryCut(scenario, site -> {
            site.deploy("{maps: [shared, next], message: next}");

            List<String> history = site.helmStatuses();
            assertSound(history);
            assertThat(history).last().asString().endsWith(" deployed");
            assertThat(site.messages()).isEqualTo(Map.of("shared", "next", "next", "next"));
            assertThat(Site.CLUSTER.get(new ObjectRef("v1", "ServiceAccount", site.namespace, "announce")))
                    .isEmpty();
        });
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void repeatingTheCallFinishesTheSameRevisionWithoutRunningAHookAgain(Scenario scenario) {
        forEveryCut(scenario, site -> {
            Optional<String> hook = hookPod(site);

            perform(scenario, site, site.releases);

            assertThat(site.messages()).isEqualTo(scenario.after());
            hook.ifPresent(uid -> assertThat(hookPod(site)).contains(uid));
            int revision = scenario.before().size() + 1;
            if (scenario.action() == Deployment.Action.UNINSTALL) {
                assertThat(site.statuses()).isEmpty();
            } else {
                assertSound(site.statuses());
                assertThat(site.statuses()).last().isEqualTo(revision + " deployed");
            }
        });
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void theSameCommandTypedAgainFinishesItAndRunsEachHookOnce(Scenario scenario) {
        // Once its last write has given the Lease back, a command has ended, and to type it again is to ask for
        // another.
        forEveryCut(scenario, cut -> !cut.landed() || cut.write() < scenario.writes(), site -> {
            Optional<String> hook = hookPod(site);
            Deployment again = perform(scenario, site, site.releases, "");

            assertThat(site.messages()).isEqualTo(scenario.after());
            assertThat(again.action()).isEqualTo(scenario.action());
            assertThat(hookPod(site)).isPresent();
            hook.ifPresent(uid -> assertThat(hookPod(site)).contains(uid));
            if (scenario.action() == Deployment.Action.UNINSTALL) {
                assertThat(site.statuses()).isEmpty();
            } else {
                String verb = scenario.action().name().toLowerCase(Locale.ROOT);
                assertThat(again.hooks())
                        .filteredOn(HookRun::succeeded)
                        .extracting(HookRun::event)
                        .containsExactly("pre-" + verb, "post-" + verb);
                assertSound(site.statuses());
                assertThat(site.statuses()).last().isEqualTo((scenario.before().size() + 1) + " deployed");
            }
        });
    }

    private static void assertSound(List<String> history) {
        assertThat(history).filteredOn(line -> line.endsWith(" deployed")).hasSizeLessThanOrEqualTo(1);
        assertThat(history).noneMatch(line -> line.contains("pending") || line.contains("uninstalling"));
    }

    private static void forEveryCut(Scenario scenario, Consumer<Site> afterwards) {
        forEveryCut(scenario, cut -> true, afterwards);
    }

    private static void forEveryCut(Scenario scenario, Predicate<Cut> which, Consumer<Site> afterwards) {
        Queue<Cut> cuts = new ConcurrentLinkedQueue<>();
        for (int write = 1; write <= scenario.writes(); write++) {
            Stream.of(new Cut(scenario, write, false), new Cut(scenario, write, true))
                    .filter(which)
                    .forEach(cuts::add);
        }
        List<Background<List<String>>> workers = Stream.generate(
                        () -> new Background<>(() -> failuresAmong(cuts, afterwards)))
                .limit(CASES_AT_ONCE)
                .toList();
        assertThat(workers).flatMap(Background::result).isEmpty();
    }

    /** One proxy and client serve many cases, because connecting costs more than a case does. */
    private static List<String> failuresAmong(Queue<Cut> cuts, Consumer<Site> afterwards) {
        List<String> failures = new ArrayList<>();
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(
                        proxy.connection().retryFor(Duration.ZERO).build())) {
            // The proxy numbers writes from its start, and counts none while it is cut.
            int write = 0;
            for (Cut cut = cuts.poll(); cut != null; cut = cuts.poll()) {
                write += cut.write();
                try {
                    afterwards.accept(crashed(cut, write, proxy, cluster));
                } catch (AssertionError | BerthException e) {
                    failures.add(cut + ": " + e);
                }
            }
        }
        return failures;
    }

    private static Site crashed(Cut cut, int write, FaultyProxy proxy, Cluster cluster) {
        Site site = prepared(cut.scenario());
        proxy.restore();

        if (cut.landed()) {
            proxy.cutAfterWrite(write);
        } else {
            proxy.cutBeforeWrite(write);
        }
        Releases doomed = new Releases(cluster, Events.NONE).withLeaseDuration(Duration.ofMinutes(5));
        Background<Deployment> run = new Background<>(() -> perform(cut.scenario(), site, doomed));
        Eventually.holds("the cut", () -> proxy.isCut() || run.isDone());
        Throwable end = run.interrupt().failure();
        assertThat(proxy.isCut()).as("cut off; it ended with %s", end).isTrue();
        site.hastenLeaseExpiry();
        assertThat(site.statuses())
                .filteredOn(line -> line.endsWith(" deployed"))
                .hasSizeLessThanOrEqualTo(1);
        return site;
    }

    private static Site prepared(Scenario scenario) {
        Site site = new Site();
        scenario.before().forEach(values -> site.deploy(values, options().hooks(false)));
        return site;
    }

    private static Deployment perform(Scenario scenario, Site site, Releases releases) {
        return perform(scenario, site, releases, "build-7");
    }

    private static Deployment perform(Scenario scenario, Site site, Releases releases, String operationId) {
        OperationOptions options =
                options().operationId(operationId).historyMax(2).build();
        return switch (scenario.action()) {
            case INSTALL ->
                releases.install(
                        Shop.CHART, site.request(FIRST).options(options).build());
            case UPGRADE ->
                releases.upgrade(
                        Shop.CHART, site.request(SECOND).options(options).build());
            case ROLLBACK -> releases.rollback(RollbackRequest.toRevision(site.id, 0, options));
            case UNINSTALL ->
                releases.uninstall(UninstallRequest.builder(site.id)
                        .options(options)
                        .ignoreNotFound(true)
                        .build());
        };
    }

    private static Optional<String> hookPod(Site site) {
        return Site.CLUSTER
                .get(new ObjectRef("v1", "Pod", site.namespace, "migrate"))
                .map(pod -> Tree.of(pod, "metadata", "uid").string());
    }
}
