package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.OperationOptions.DryRun;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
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

    private final Setting setting;

    public Releases(Cluster cluster, Events events) {
        this(new Setting(cluster, events, Clock.system(ZoneId.systemDefault()), DEFAULT_LEASE));
    }

    private Releases(Setting setting) {
        this.setting = setting;
    }

    /** How long a release stays locked after its holder has died; 15 seconds by default. */
    Releases withLeaseDuration(Duration duration) {
        return new Releases(new Setting(setting.cluster(), setting.events(), setting.clock(), duration));
    }

    Releases withClock(Clock clock) {
        return new Releases(new Setting(setting.cluster(), setting.events(), clock, setting.leaseDuration()));
    }

    /** A client-side dry run of an install, for when there is no cluster to connect to. */
    public static Deployment preview(Chart chart, DeployRequest request, Events events) {
        return preview(chart, request, events, Clock.system(ZoneId.systemDefault()));
    }

    private static Deployment preview(Chart chart, DeployRequest request, Events events, Clock clock) {
        Mask mask = request.newMask();
        Report report = new Report(request.release, Action.INSTALL, request.options, mask, events.face());
        return report.ofDryRun(() -> Previews.offline(chart, request, clock, events, mask, report));
    }

    public Deployment install(Chart chart, DeployRequest request) {
        return request.options.dryRun == DryRun.CLIENT
                ? preview(chart, request, setting.events(), setting.clock())
                : deploy(chart, request, Action.INSTALL);
    }

    public Deployment upgrade(Chart chart, DeployRequest request) {
        return deploy(chart, request, Action.UPGRADE);
    }

    public Deployment rollback(RollbackRequest request) {
        Mask mask = request.options.newMask();
        Report report = new Report(
                request.release,
                Action.ROLLBACK,
                request.options,
                mask,
                setting.events().face());
        Planner planner = new RollbackPlanner(request.revision, 0);
        if (request.options.dryRun != DryRun.NONE) {
            return report.ofDryRun(
                    () -> Previews.dryRun(unlocked(request.release, request.options, mask), planner, report));
        }
        return report.of(() -> existing(
                request.release, request.options, mask, operation -> new Deployer(operation, report).run(planner)));
    }

    public Deployment uninstall(UninstallRequest request) {
        OperationOptions options = request.options;
        Mask mask = options.newMask();
        Report report = new Report(
                request.release,
                Action.UNINSTALL,
                options,
                mask,
                setting.events().face());
        Function<Operation, Uninstallation> uninstallation =
                operation -> new Uninstallation(operation, request, options.waitFor, report);
        if (options.dryRun != DryRun.NONE) {
            return report.ofDryRun(() -> uninstallation
                    .apply(unlocked(request.release, options, mask))
                    .dryRun());
        }
        return report.of(() -> {
            try {
                existing(request.release, options, mask, operation -> uninstallation
                        .apply(operation)
                        .run());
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
            existing(
                    request.release(),
                    request.options(),
                    mask,
                    operation -> result.add(TestRun.of(operation, request)));
            return result.get(0);
        });
    }

    /** What {@code upgrade --install} would change, by server-side dry run. */
    public ReleasePlan plan(Chart chart, DeployRequest request) {
        Mask mask = request.newMask();
        Planner planner = new DeployPlanner(
                chart, request.toBuilder().installIfMissing(true).build(), Action.UPGRADE);
        return mask.guard(() -> Previews.plan(unlocked(request.release, request.options, mask), planner));
    }

    /** What the rollback would change, by server-side dry run. */
    public ReleasePlan plan(RollbackRequest request) {
        Mask mask = request.options.newMask();
        Planner planner = new RollbackPlanner(request.revision, 0);
        return mask.guard(() -> Previews.plan(unlocked(request.release, request.options, mask), planner));
    }

    /** From one revision's manifest to another's; 0 is the latest. */
    public ReleaseDiff diff(ReleaseId release, int from, int to) {
        return read(release, operation -> {
            List<ReleaseObject> before = operation.objectsOf(operation.history.get(from));
            List<ReleaseObject> after = operation.objectsOf(operation.history.get(to));
            return new Differ(operation.mask).between(before, after);
        });
    }

    /**
     * From one {@link Deployment#manifest()} to another, with no cluster. A change to a masked value does not show.
     */
    public static ReleaseDiff compare(String before, String after) {
        return new Differ(new Mask())
                .between(Catalog.unplaced(Manifest.split(before)), Catalog.unplaced(Manifest.split(after)));
    }

    /** From the deployed revision, or else the latest, to the live objects. A missing object counts as removed. */
    public ReleaseDiff drift(ReleaseId release) {
        return read(release, operation -> {
            if (operation.history.get(0).status() == RevisionStatus.UNINSTALLED) {
                throw new BerthException("release " + release + " is uninstalled, so it has no objects to compare");
            }
            return new LiveDiff(operation).drift(operation.history.get(operation.history.deployedNumber()));
        });
    }

    /** The last {@code max} revisions, or all for 0, oldest first. Throws {@link ReleaseNotFoundException} for none. */
    public List<Revision> history(ReleaseId release, int max) {
        return new ReleaseList(setting.cluster(), setting.events()).history(release, max);
    }

    /** A revision, or the latest for 0, with the present state of its objects. */
    public ReleaseStatus status(ReleaseId release, int revision) {
        return read(release, operation -> {
            StoredRevision stored = operation.history.get(revision);
            return new ReleaseStatus(
                    operation.mask.apply(stored.summary()),
                    ObjectStates.masked(ObjectStates.read(operation, operation.objectsOf(stored)), operation.mask),
                    operation.mask.apply(stored.info("notes").string()));
        });
    }

    /** A revision's record, or the latest's for 0. It is not masked. */
    public ReleaseRecord get(ReleaseId release, int revision) {
        return read(release, operation -> operation.history.get(revision).toRecord());
    }

    public ReleasePage list(ListRequest request) {
        return new ReleaseList(setting.cluster(), setting.events()).page(request);
    }

    private Deployment deploy(Chart chart, DeployRequest request, Action asked) {
        Mask mask = request.newMask();
        Report report = new Report(
                request.release, asked, request.options, mask, setting.events().face());
        Planner planner = new DeployPlanner(chart, request, asked);
        if (request.options.dryRun != DryRun.NONE) {
            return report.ofDryRun(
                    () -> Previews.dryRun(unlocked(request.release, request.options, mask), planner, report));
        }
        Consumer<Operation> work = operation -> new Deployer(operation, report, request).run(planner);
        return report.of(() -> {
            try {
                ReleaseLock.holding(setting, request.release, request.options, mask, work);
            } catch (MissingNamespaceException e) {
                // Whatever is wrong with the request is said first, and leaves no namespace behind.
                Operation trial =
                        new Operation(setting.quiet(), request.release, request.options, mask, Optional.empty());
                report.action(planner.action(trial));
                Target target = planner.propose(trial).target();
                trial.history.checkFits(target.revision());
                if (!request.createNamespace) {
                    throw e;
                }
                createNamespace(request.release, target);
                ReleaseLock.holding(setting, request.release, request.options, mask, work);
            }
        });
    }

    /** A chart may contain its own namespace, which then has to be the release's from the start. */
    private void createNamespace(ReleaseId release, Target target) {
        Map<String, Object> metadata =
                Map.of("name", release.namespace(), "labels", Map.of("name", release.namespace()));
        Map<String, Object> namespace = target.objects().stream()
                .filter(object -> object.id().isNamespaceOf(release))
                .map(object -> new Ownership(release).claim(object).body())
                .findFirst()
                .orElse(Map.of("apiVersion", "v1", "kind", "Namespace", "metadata", metadata));
        setting.cluster().apply(namespace, Applier.AS_HELM);
    }

    private void existing(ReleaseId release, OperationOptions options, Mask mask, Consumer<Operation> work) {
        try {
            ReleaseLock.holding(setting, release, options, mask, work);
        } catch (MissingNamespaceException e) {
            throw new ReleaseNotFoundException(release);
        }
    }

    private <T> T read(ReleaseId release, Function<Operation, T> work) {
        Mask mask = new Mask();
        return mask.guard(() -> work.apply(unlocked(release, OperationOptions.DEFAULTS, mask)));
    }

    private Operation unlocked(ReleaseId release, OperationOptions options, Mask mask) {
        return new Operation(setting, release, options, mask, Optional.empty());
    }
}
