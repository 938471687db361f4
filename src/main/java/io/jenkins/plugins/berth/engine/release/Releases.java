package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.OperationOptions.DryRun;
import io.jenkins.plugins.berth.engine.release.internal.Recollection;
import io.jenkins.plugins.berth.engine.release.internal.diff.ChangeSet;
import io.jenkins.plugins.berth.engine.release.internal.diff.Differ;
import io.jenkins.plugins.berth.engine.release.internal.hook.HookFailedException;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldManager;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.Ownership;
import io.jenkins.plugins.berth.engine.release.internal.plan.ChartOrder;
import io.jenkins.plugins.berth.engine.release.internal.plan.RollbackGoal;
import io.jenkins.plugins.berth.engine.release.internal.plan.TargetRevision;
import io.jenkins.plugins.berth.engine.release.internal.store.MissingNamespaceException;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import io.jenkins.plugins.berth.engine.release.internal.verb.Previews;
import io.jenkins.plugins.berth.engine.release.internal.verb.UninstallTerms;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * The releases of one cluster. It may be used by many threads at once, and does not close the cluster.
 *
 * <p>Install, upgrade, rollback and uninstall throw a {@link DeploymentException} for every failure. Interrupting the
 * thread ends the revision as failed and throws a {@link CancelledException}; if there is a revision, its result is in a
 * suppressed {@code DeploymentException}. Secret values are masked in all events, errors and results but {@link
 * ReleaseRecord}.
 */
public final class Releases {
    private static final Duration DEFAULT_LEASE = Duration.ofSeconds(15);

    private final Cluster cluster;
    private final Events events;
    private final Clock clock;
    private final Duration leaseDuration;
    private final Recollection recollection;

    public Releases(Cluster cluster, Events events) {
        this(cluster, events, Clock.system(ZoneId.systemDefault()), DEFAULT_LEASE, Recollection.NONE);
    }

    private Releases(Cluster cluster, Events events, Clock clock, Duration leaseDuration, Recollection recollection) {
        this.recollection = recollection;
        this.cluster = cluster;
        this.events = events;
        this.clock = clock;
        this.leaseDuration = leaseDuration;
    }

    /** How long a release stays locked after its holder has died; 15 seconds by default. */
    Releases withLeaseDuration(Duration duration) {
        return new Releases(cluster, events, clock, duration, recollection);
    }

    Releases withClock(Clock other) {
        return new Releases(cluster, events, other, leaseDuration, recollection);
    }

    /** For the engine's own use, as its parameter is. */
    public Releases recalling(Recollection answers) {
        return new Releases(cluster, events, clock, leaseDuration, answers);
    }

    /** A client-side dry run of an install, for when there is no cluster to connect to. */
    public static Deployment preview(Chart chart, DeployRequest request, Events events) {
        return preview(chart, request, events, Clock.system(ZoneId.systemDefault()));
    }

    private static Deployment preview(Chart chart, DeployRequest request, Events events, Clock clock) {
        Mask mask = request.newMask();
        return new Outcomes(request.release, request.options, mask, events.face())
                .of(
                        Action.INSTALL,
                        Deployment.Outcome.DRY_RUN,
                        report -> Previews.offline(request.orderFor(chart), clock, events, mask, report));
    }

    public Deployment install(Chart chart, DeployRequest request) {
        return request.options.dryRun == DryRun.CLIENT
                ? preview(chart, request, events, clock)
                : deploy(chart, request, Action.INSTALL);
    }

    public Deployment upgrade(Chart chart, DeployRequest request) {
        return deploy(chart, request, Action.UPGRADE);
    }

    public Deployment rollback(RollbackRequest request) {
        ReleaseCall call = call(request.release, request.options, request.options.newMask());
        RollbackGoal goal = new RollbackGoal(request.revision, 0);
        return call.reported(Action.ROLLBACK, report -> {
            if (request.options.dryRun != DryRun.NONE) {
                Assembly parts = call.unlocked();
                parts.previews(Set.of()).dryRun(parts.planner(goal), request.options.dryRun, report);
            } else {
                call.lockedIfItExists((parts, calledAt) -> parts.deploy(parts.planner(goal), Set.of(), report));
            }
        });
    }

    public Deployment uninstall(UninstallRequest request) {
        ReleaseCall call = call(request.release, request.options, request.options.newMask());
        return call.reported(Action.UNINSTALL, report -> {
            try {
                if (request.options.dryRun != DryRun.NONE) {
                    call.unlocked().uninstallation(UninstallTerms.DEFAULT).dryRun(report);
                } else {
                    call.lockedIfItExists((parts, calledAt) ->
                            parts.uninstallation(request.terms(calledAt)).run(report));
                }
            } catch (ReleaseNotFoundException e) {
                if (!request.ignoreNotFound) {
                    throw e;
                }
            }
        });
    }

    /** Runs the latest revision's test hooks. A test that fails is a result, not an exception. */
    public TestResult test(TestRequest request) {
        Mask mask = request.options().newMask();
        List<TestResult> result = new ArrayList<>();
        return mask.guard(() -> {
            call(request.release(), request.options(), mask)
                    .lockedIfItExists((parts, calledAt) -> result.add(test(parts, request)));
            return result.get(0);
        });
    }

    /** What {@code upgrade --install} would change, by server-side dry run. */
    public ReleasePlan plan(Chart chart, DeployRequest request) {
        Mask mask = request.newMask();
        ChartOrder order = request.toBuilder().installIfMissing(true).build().orderFor(chart);
        return mask.guard(() -> {
            Assembly parts = call(request.release, request.options, mask).unlocked();
            return parts.previews(request.extras()).plan(parts.planner(order, Action.UPGRADE));
        });
    }

    /** What the rollback would change, by server-side dry run. */
    public ReleasePlan plan(RollbackRequest request) {
        Mask mask = request.options.newMask();
        return mask.guard(() -> {
            Assembly parts = call(request.release, request.options, mask).unlocked();
            return parts.previews(Set.of()).plan(parts.planner(new RollbackGoal(request.revision, 0)));
        });
    }

    /** From one revision's manifest to another's; 0 is the latest. */
    public ReleaseDiff diff(ReleaseId release, int from, int to) {
        return read(
                release,
                parts -> ChangeSet.between(
                        parts.objectsAndHooksOf(parts.history().get(from)),
                        parts.objectsAndHooksOf(parts.history().get(to)),
                        new Differ(parts.mask())));
    }

    /**
     * From one {@link Deployment#manifest()} to another, with no cluster. A change to a masked value does not show.
     */
    public static ReleaseDiff compare(String before, String after) {
        return ChangeSet.between(
                KindCatalog.unplaced(Manifest.split(before)),
                KindCatalog.unplaced(Manifest.split(after)),
                new Differ(new Mask()));
    }

    /** From the deployed revision, or else the latest, to the live objects. A missing object counts as removed. */
    public ReleaseDiff drift(ReleaseId release) {
        return read(release, parts -> {
            StoredRevision revision = parts.history().get(parts.history().deployedNumber());
            if (parts.observer().observe().isGone()) {
                throw new BerthException("release " + release + " is uninstalled, so it has no objects to compare");
            }
            return parts.drift().from(revision);
        });
    }

    /** The last {@code max} revisions, or all for 0, oldest first. Throws {@link ReleaseNotFoundException} for none. */
    public List<Revision> history(ReleaseId release, int max) {
        return masked(new ReleaseList(cluster, events).history(release, max));
    }

    /** A revision, or the latest for 0, with the present state of its objects. */
    public ReleaseStatus status(ReleaseId release, int revision) {
        return read(release, parts -> {
            StoredRevision stored = parts.history().get(revision);
            Mask mask = parts.mask();
            return new ReleaseStatus(
                    mask.apply(stored.summary()),
                    mask.apply(parts.reader().statesOf(parts.objectsOf(stored))),
                    mask.apply(stored.info("notes").string()));
        });
    }

    /** A revision's record, or the latest's for 0. It is not masked. */
    public ReleaseRecord get(ReleaseId release, int revision) {
        return read(release, parts -> new ReleaseRecord(parts.history().get(revision), parts.mask()));
    }

    public ReleasePage list(ListRequest request) {
        ReleasePage page = new ReleaseList(cluster, events).page(request);
        return new ReleasePage(masked(page.releases()), page.total(), page.nextOffset());
    }

    private Deployment deploy(Chart chart, DeployRequest request, Action asked) {
        ReleaseCall call = call(request.release, request.options, request.newMask());
        ChartOrder order = request.orderFor(chart);
        return call.reported(asked, report -> {
            if (request.options.dryRun != DryRun.NONE) {
                Assembly parts = call.unlocked();
                parts.previews(request.extras()).dryRun(parts.planner(order, asked), request.options.dryRun, report);
                return;
            }
            ReleaseCall.Work work =
                    (parts, calledAt) -> parts.deploy(parts.planner(order, asked), request.extras(), report);
            try {
                call.locked(work);
            } catch (MissingNamespaceException e) {
                // Whatever is wrong with the request is said first, and leaves no namespace behind.
                Assembly trial = call.quiet().unlocked();
                createNamespace(
                        request.release,
                        trial.previews(request.extras()).checkWithoutNamespace(trial.planner(order, asked), report));
                call.locked(work);
            }
        });
    }

    /** A chart may contain its own namespace, which then has to be the release's from the start. */
    private void createNamespace(ReleaseId release, TargetRevision target) {
        Map<String, Object> metadata =
                Map.of("name", release.namespace(), "labels", Map.of("name", release.namespace()));
        Map<String, Object> namespace = target.objects().stream()
                .filter(object -> Kind.isNamespaceOf(release, object.id()))
                .map(object -> new Ownership(release).claim(object).body())
                .findFirst()
                .orElse(Map.of("apiVersion", "v1", "kind", "Namespace", "metadata", metadata));
        cluster.apply(namespace, FieldManager.AS_HELM);
    }

    private TestResult test(Assembly parts, TestRequest request) {
        List<HookRun> runs = new ArrayList<>();
        String cause = "";
        try {
            parts.testRun().run(request, runs::add);
        } catch (HookFailedException e) {
            cause = e.failure().masked(parts.mask()::apply).wordedFor(events.face());
        }
        StoredRevision tested = parts.history().get(0);
        return new TestResult(
                parts.mask().apply(tested.summary()),
                runs,
                cause,
                request.options().recordOf(tested, parts.mask()).orElse(null));
    }

    /** Helm stores a server's refusal with the value that it quotes. Only the whole record tells if that is secret. */
    private List<Revision> masked(List<Revision> revisions) {
        return revisions.stream()
                .map(revision -> revision.quotesValue() ? masked(revision) : revision)
                .toList();
    }

    private Revision masked(Revision revision) {
        return read(revision.release(), parts -> {
            parts.history().find(revision.number());
            return parts.mask().apply(revision);
        });
    }

    private <T> T read(ReleaseId release, Function<Assembly, T> work) {
        Mask mask = new Mask();
        return mask.guard(
                () -> work.apply(call(release, OperationOptions.DEFAULTS, mask).unlocked()));
    }

    private ReleaseCall call(ReleaseId release, OperationOptions options, Mask mask) {
        return new ReleaseCall(cluster, events, clock, leaseDuration, recollection, release, options, mask);
    }
}
