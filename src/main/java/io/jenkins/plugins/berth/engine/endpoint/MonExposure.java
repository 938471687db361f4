package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run for some monitors: gives each its Service, with the recorded IP if there is one, and records new IPs. */
final class MonExposure {
    private static final Duration DELETION_TIMEOUT = Duration.ofMinutes(1);

    private final Cluster cluster;
    private final String namespace;
    private final MonRequest request;
    private final Events events;
    private final Services.Mode mode;
    private final Services services;
    private final Set<String> withoutService = new HashSet<>();

    private record Reachable(String ip, MonPorts ports) {}

    MonExposure(Cluster cluster, String namespace, MonRequest request, Events events) {
        this.cluster = cluster;
        this.namespace = namespace;
        this.request = request;
        this.events = events;
        this.mode = Services.Mode.dryIf(request.dryRun);
        this.services = new Services(cluster, namespace, mode, Deadline.after(DELETION_TIMEOUT), events);
    }

    MonEndpoints run() {
        MonRegister register = MonRegister.read(cluster, namespace);
        List<String> ids = current(register);
        withoutService.addAll(register.withoutService());
        Map<String, Service> live = ensureServices(ids, register);
        Map<String, Address> addresses = new HashMap<>();
        List<MonEndpoint> mons = new ArrayList<>();
        for (String id : ids) {
            Optional<Reachable> mon = reach(id, register, live.get(RookConventions.serviceName(id)));
            mon.ifPresent(known ->
                    addresses.put(id, new Address(known.ip(), known.ports().recorded())));
            mons.add(mon.map(known -> endpoint(id, known)).orElse(new MonEndpoint(id, "", "")));
        }
        record(addresses);
        if (addresses.size() < mons.size()) {
            events.warning("there is no mon_host yet; a real run would allocate the missing IPs");
        }
        return new MonEndpoints(namespace, mons, services.changes());
    }

    /** Whoever keeps the record knows which monitors run: one that it lacks was replaced, or never was. */
    private List<String> current(MonRegister register) {
        List<String> recorded = List.copyOf(register.ids());
        if (request.ids.isEmpty()) {
            Checks.that(
                    !recorded.isEmpty(),
                    register + " records no monitor; check the namespace, or name new monitors, such as a");
            return recorded;
        }
        Optional<String> keeper = register.keeper();
        List<String> unknown =
                request.ids.stream().filter(id -> !recorded.contains(id)).toList();
        if (keeper.isEmpty() || unknown.isEmpty()) {
            return request.ids;
        }
        String problem = keeper.get() + " has no monitor " + String.join(" or ", unknown) + ": it has "
                + (recorded.isEmpty() ? "none yet" : String.join(", ", recorded))
                + "; name no monitor to get the current ones";
        Checks.that(unknown.size() < request.ids.size(), problem);
        events.warning(problem);
        return request.ids.stream().filter(recorded::contains).toList();
    }

    /** Asking for the current monitors changes none of their ports. */
    private MonPorts portsFor(String id, MonRegister register) {
        if (!request.ids.isEmpty()) {
            return MonPorts.wantedBy(request);
        }
        return services.find(RookConventions.serviceName(id))
                .map(RookConventions::portsOf)
                .orElseGet(() ->
                        MonPorts.recordedAs(register.addressOf(id).orElseThrow().port()));
    }

    private Map<String, Service> ensureServices(List<String> all, MonRegister register) {
        Optional<Map<String, Object>> owner = Optional.ofNullable(request.owner).map(this::ownerReference);
        // Recorded IPs are claimed first: that can fail, and a new monitor must not be given one of them.
        List<String> ids = all.stream()
                .filter(id -> !withoutService.contains(id))
                .sorted(Comparator.comparing(id -> register.addressOf(id).isEmpty()))
                .toList();
        List<WantedService> wanted = new ArrayList<>();
        for (String id : ids) {
            String ip = register.addressOf(id).map(Address::host).orElse("");
            services.find(RookConventions.serviceName(id)).ifPresent(live -> requireIdentity(id, live, register));
            WantedService service = RookConventions.service(id, namespace, portsFor(id, register));
            owner.ifPresent(service::owner);
            wanted.add(service.address(ip, request.ipFamily));
        }
        try {
            return services.ensure(wanted);
        } catch (ApiException refusal) {
            // Where the owner cannot be read, only this tells that Rook's monitor is not in this cluster.
            List<String> outside =
                    ids.stream().filter(id -> isRefused(id, register, refusal)).toList();
            if (register.keeper().isPresent() && !Services.isAllocated(refusal) && withoutService.addAll(outside)) {
                return ensureServices(all, register);
            }
            throw ids.stream()
                    .flatMap(id -> lostIp(id, register, refusal).stream())
                    .findFirst()
                    .orElse(refusal);
        }
    }

    private Map<String, Object> ownerReference(ObjectRef owner) {
        Tree metadata = Tree.of(
                cluster.get(owner.in(namespace))
                        .orElseThrow(
                                () -> new BerthException("the owner, " + owner.in(namespace) + ", does not exist")),
                "metadata");
        return Map.of(
                "apiVersion",
                owner.apiVersion(),
                "kind",
                owner.kind(),
                "name",
                owner.name(),
                "uid",
                metadata.at("uid").string());
    }

    private void requireIdentity(String id, Service live, MonRegister register) {
        Optional<String> recorded = register.addressOf(id).map(Address::host);
        if (recorded.isEmpty() || recorded.get().equals(live.clusterIp()) || live.isBeingDeleted()) {
            return;
        }
        // Across clusters, Rook itself records another address than its Service's.
        Checks.that(
                register.keeper().isPresent()
                        && new Keepers(cluster).of(live.object()).isPresent(),
                "monitor " + id + " is known by " + recorded.get() + " in " + register + ", but Service " + live.name()
                        + " has " + live.clusterIp() + "; delete the Service to get the recorded IP back, or"
                        + " correct the record");
    }

    private static boolean isRefused(String id, MonRegister register, ApiException refusal) {
        return register.addressOf(id)
                .filter(address -> refusal.getMessage().contains("allocate IP " + address.host() + ":"))
                .isPresent();
    }

    private static Optional<BerthException> lostIp(String id, MonRegister register, ApiException refusal) {
        return register.addressOf(id)
                .map(Address::host)
                .filter(ip -> isRefused(id, register, refusal))
                .map(ip -> new BerthException(
                        "cannot give monitor " + id + " its IP " + ip + " again, which " + register + " records: "
                                + (Services.isAllocated(refusal)
                                        ? "another Service has taken it; delete that Service"
                                        : "it is not in the cluster's range for Services; restore that range")
                                + ", or replace the monitor by one with a new ID",
                        refusal));
    }

    private Optional<Reachable> reach(String id, MonRegister register, @Nullable Service service) {
        Optional<Address> recorded = register.addressOf(id);
        if (service == null) {
            return recorded.map(address -> new Reachable(
                    address.host(),
                    withoutService.contains(id) ? MonPorts.recordedAs(address.port()) : portsFor(id, register)));
        }
        requireIdentity(id, service, register);
        Checks.that(!service.isHeadless(), "Service " + service.name() + " has no IP, and is not Berth's to change");
        return Optional.of(new Reachable(
                recorded.map(Address::host).orElse(service.clusterIp()), RookConventions.portsOf(service)));
    }

    private MonEndpoint endpoint(String id, Reachable mon) {
        MonPorts usable = mon.ports().usableBy(MonPorts.wantedBy(request));
        Checks.that(usable.recorded() != 0, "monitor " + id + " offers no port for the protocol that was asked for");
        return new MonEndpoint(id, mon.ip(), usable.endpoint(mon.ip()));
    }

    private void record(Map<String, Address> addresses) {
        Conflicts.retrying(() -> {
            MonRegister register = MonRegister.read(cluster, namespace);
            if (register.keeper().isEmpty()
                    && !request.ids.isEmpty()
                    && register.record(addresses, mode.writeOptions())) {
                events.progress(register + " updated" + (request.dryRun ? " (dry run)" : ""));
            }
            return register;
        });
    }
}
