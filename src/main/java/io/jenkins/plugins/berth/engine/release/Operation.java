package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.Lease;
import io.jenkins.plugins.berth.engine.cluster.Readiness;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** One call's view of one release. Its events are masked, and its writes stop when it loses the release's Lease. */
final class Operation {
    final ReleaseId release;
    final OperationOptions options;
    final String id;
    final Mask mask;
    final Events events;
    final Clock clock;
    final Cluster cluster;
    final Catalog catalog;
    final History history;
    final boolean leased;

    private final Map<String, List<ReleaseObject>> parsed = new HashMap<>();

    /** Reads the release's history, so it must be made after the Lease has been taken. */
    Operation(Setting setting, ReleaseId release, OperationOptions options, Mask mask, Optional<Lease> lease) {
        this.release = release;
        this.options = options;
        this.mask = mask;
        id = options.operationId.isEmpty() ? UUID.randomUUID().toString() : options.operationId;
        events = mask.over(setting.events());
        clock = setting.clock();

        leased = lease.isPresent();
        cluster = setting.cluster().reportingTo(events).fenced(() -> lease.ifPresent(Lease::check));
        catalog = new Catalog(cluster.discovery(), release.namespace(), events);
        history = new History(new RevisionStore(cluster, release, clock, leased), mask);
    }

    /** Each hook and each wait gets the whole timeout, as in Helm. */
    Deadline newDeadline() {
        return Deadline.after(options.timeout);
    }

    Readiness readiness(Deadline deadline) {
        return new Readiness(cluster.retryingUntil(deadline), events).withGracePeriod(options.gracePeriod);
    }

    /** The objects of a stored revision, each under an API version that the cluster still serves if there is one. */
    List<ReleaseObject> objectsOf(StoredRevision revision) {
        return parsed.computeIfAbsent(revision.manifest(), text -> catalog.stored(Manifest.split(text)));
    }

    /** The revision that an earlier call with the caller's operation id made. */
    Optional<StoredRevision> earlierAttempt() {
        return options.operationId.isEmpty() ? Optional.empty() : history.madeBy(id);
    }
}
