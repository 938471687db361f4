package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.engine.endpoint.ServiceChange.Action;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes, updates and deletes the Services of one run, and keeps the account of it. */
final class Services {
    /** How long a concurrent run may take between reserving an address and storing its Service. */
    private static final Duration ALLOCATION_GRACE = Duration.ofSeconds(2);

    enum Mode {
        REAL,
        DRY_RUN;

        static Mode dryIf(boolean dry) {
            return dry ? DRY_RUN : REAL;
        }

        WriteOptions writeOptions() {
            return this == REAL ? WriteOptions.DEFAULT : WriteOptions.DEFAULT.dryRun();
        }
    }

    /** The Service is absent if a dry run would create it, since the addresses in that answer are made up. */
    private record Result(Optional<Service> service, Action action, String remark) {}

    private final Cluster cluster;
    private final String namespace;
    private final Mode mode;
    private final Deadline deadline;
    private final Events events;
    private final Map<String, ServiceChange> changes = new LinkedHashMap<>();

    Services(Cluster cluster, String namespace, Mode mode, Deadline deadline, Events events) {
        this.cluster = cluster;
        this.namespace = namespace;
        this.mode = mode;
        this.deadline = deadline;
        this.events = events;
    }

    Query all() {
        return Query.of("v1", "Service").in(namespace);
    }

    List<Service> list() {
        return cluster.list(all()).stream().map(Service::new).toList();
    }

    Optional<Service> find(String name) {
        return cluster.get(ref(name)).map(Service::new);
    }

    List<ServiceChange> changes() {
        return List.copyOf(changes.values());
    }

    /** Has the server check every Service before any is changed, so that bad input changes nothing. */
    Map<String, Service> ensure(List<WantedService> wanted) {
        if (mode == Mode.REAL && wanted.size() > 1) {
            wanted.forEach(each -> ensure(each, Mode.DRY_RUN));
        }
        Map<String, Service> ensured = new HashMap<>();
        for (WantedService each : wanted) {
            Result result = ensure(each, mode);
            report(each.name(), result.action(), result.remark());
            result.service().ifPresent(service -> ensured.put(each.name(), service));
        }
        return ensured;
    }

    /** Leaves a Service that somebody else keeps, or has replaced since it was read. */
    void delete(Service service) {
        if (service.isBeingDeleted()
                || new Keepers(cluster).of(service.object()).isPresent()) {
            return;
        }
        DeleteOptions same =
                DeleteOptions.BACKGROUND.ifUid(service.metadata("uid").string());
        try {
            if (cluster.delete(ref(service.name()), mode == Mode.REAL ? same : same.dryRun())) {
                report(service.name(), Action.DELETED, "");
            }
        } catch (ApiException e) {
            if (!e.isConflict()) {
                throw e;
            }
        }
    }

    private Result ensure(WantedService wanted, Mode how) {
        try {
            return Conflicts.retrying(() -> attempt(wanted, how));
        } catch (ApiException e) {
            if (!isAllocated(e)) {
                throw e;
            }
            await(wanted.name(), Deadline.after(ALLOCATION_GRACE), live -> !live.isEmpty());
            return Conflicts.retrying(() -> attempt(wanted, how));
        }
    }

    /** Whether the server refused a fixed IP or node port because it is in use. */
    static boolean isAllocated(ApiException refusal) {
        return refusal.getMessage().contains("already allocated");
    }

    private Result attempt(WantedService wanted, Mode how) {
        Optional<Service> live = find(wanted.name());
        if (live.filter(Service::isBeingDeleted).isPresent()) {
            if (how == Mode.DRY_RUN) {
                return new Result(Optional.empty(), Action.CREATED, ", once its predecessor is gone");
            }
            awaitDeletion(live.get());
            live = find(wanted.name());
        }
        if (live.isPresent()) {
            return update(wanted, live.get(), how);
        }
        Service created = new Service(cluster.create(wanted.created(namespace), how.writeOptions()));
        return new Result(how == Mode.REAL ? Optional.of(created) : Optional.empty(), Action.CREATED, "");
    }

    private Result update(WantedService wanted, Service live, Mode how) {
        Optional<String> keeper = new Keepers(cluster).of(live.object());
        if (keeper.isPresent()) {
            String type = live.type().equals(wanted.type()) ? "" : " as a " + live.type() + ", not a " + wanted.type();
            return new Result(Optional.of(live), Action.READ, ", because " + keeper.get() + " keeps it" + type);
        }
        wanted.obstacle(live).ifPresent(obstacle -> {
            throw new BerthException(ref(live.name()) + " exists and " + obstacle + "; delete it, or use another name");
        });
        Map<String, Object> changed = wanted.over(live);
        if (changed.equals(live.object())) {
            return new Result(Optional.of(live), Action.UNCHANGED, "");
        }
        Service updated = new Service(cluster.update(changed, how.writeOptions()));
        boolean addressIsReal = how == Mode.REAL || live.type().equals(updated.type());
        return new Result(addressIsReal ? Optional.of(updated) : Optional.empty(), Action.UPDATED, "");
    }

    private void awaitDeletion(Service doomed) {
        events.progress("Waiting for the deletion of " + ref(doomed.name()) + " to finish");
        if (!await(
                doomed.name(), deadline, live -> live.stream().map(Service::new).noneMatch(Service::isBeingDeleted))) {
            throw new BerthException(ref(doomed.name()) + " is still being deleted after " + deadline
                    + "; its finalizers are " + doomed.metadata("finalizers").strings());
        }
    }

    private boolean await(String name, Deadline until, Predicate<List<Map<String, Object>>> condition) {
        return cluster.await(
                        Query.of(ref(name)), until, live -> Optional.of(live).filter(condition))
                .isPresent();
    }

    private void report(String name, Action action, String remark) {
        changes.put(name, new ServiceChange(name, action));
        events.progress(ref(name) + " " + action + remark + (mode == Mode.REAL ? "" : " (dry run)"));
    }

    private ObjectRef ref(String name) {
        return new ObjectRef("v1", "Service", namespace, name);
    }
}
