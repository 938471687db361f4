package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.Watch;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One run for a replica set: makes the Services of the pods that exist, and looks again at every change. */
final class ReplsetExposure {
    private final Cluster cluster;
    private final String namespace;
    private final ReplsetRequest request;
    private final PerconaResource resource;
    private final Events events;
    private final PerconaConventions conventions;
    private final Deadline deadline;
    private final Services services;
    private final Map<String, Service> live = new HashMap<>();

    ReplsetExposure(Cluster cluster, String namespace, PerconaResource resource, Events events) {
        this.cluster = cluster;
        this.namespace = namespace;
        this.resource = resource;
        this.request = resource.request();
        this.events = events;
        this.conventions = new PerconaConventions(request);
        this.deadline = Deadline.after(request.timeout);
        this.services = new Services(cluster, namespace, Services.Mode.dryIf(request.dryRun), deadline, events);
    }

    ReplsetEndpoint run() {
        Query pods = Query.of("v1", "Pod").in(namespace).labelled(conventions.podLabels());
        try (Watch watch = cluster.watch(pods, services.all().metadataOnly())) {
            AddressWait wait = new AddressWait(request, deadline, events);
            while (true) {
                Membership membership = Membership.of(watch, pods, cluster, conventions);
                refreshServices(membership);
                String missing = missing(membership);
                if (missing.isEmpty()) {
                    return finish(membership);
                }
                if (!wait.forChange(watch, missing)) {
                    removeScaledAway(membership);
                    return result(List.of(), membership);
                }
            }
        }
    }

    /** A Service is written once and then only read, so that two runs with different options do not fight. */
    private void refreshServices(Membership membership) {
        // With no pod the name may be mistyped, and nothing is to be left behind.
        if (membership.pods().isEmpty()) {
            return;
        }
        List<WantedService> wanted = new ArrayList<>(List.of(conventions.headless()));
        if (!request.type.isEmpty()) {
            membership.pods().keySet().forEach(pod -> wanted.add(conventions.member(pod.toString())));
        }
        for (String name : List.copyOf(live.keySet())) {
            services.find(name)
                    .filter(service -> !service.isBeingDeleted())
                    .ifPresentOrElse(service -> live.put(name, service), () -> forget(name));
        }
        wanted.removeIf(service -> live.containsKey(service.name()));
        live.putAll(services.ensure(wanted));
    }

    /** Making it again would only have the operator delete it again, and each may cost a load balancer. */
    private void forget(String deleted) {
        Service service = live.remove(deleted);
        Checks.that(
                service == null || !operatorMayDelete(service),
                "Service " + deleted
                        + " was deleted, as the Percona operator does with those that it has not asked for; "
                        + conventions.adviceToExpose());
    }

    private boolean operatorMayDelete(Service service) {
        return conventions.operatorMayDelete(service, live.get(request.headlessName()));
    }

    private String missing(Membership membership) {
        List<String> missing = new ArrayList<>();
        membership.missing().ifPresent(missing::add);
        membership.pods().forEach((name, pod) -> {
            if (address(name, pod).isEmpty()) {
                missing.add(awaited(name));
            }
        });
        return String.join("; ", missing);
    }

    private String awaited(PodName name) {
        Service service = live.get(name.toString());
        return switch (service == null ? "" : service.type()) {
            case Service.LOAD_BALANCER -> "the load balancer of Service " + name;
            case Service.NODE_PORT -> "a node for pod " + name;
            default -> "the address of Service " + name;
        };
    }

    private Optional<Address> address(PodName name, Tree pod) {
        Service headless = live.get(request.headlessName());
        int port =
                headless == null ? request.port : conventions.portOf(headless).number();
        Optional<Address> own = request.type.isEmpty()
                ? Optional.of(new Address(resource.hostOf(name, namespace), port))
                : Optional.ofNullable(live.get(name.toString()))
                        .flatMap(service -> service.addressOf(conventions.portOf(service), pod));
        // A name that the resource gives leads to the Service, so that is awaited all the same.
        return own.map(address -> resource.addressOf(name, port).orElse(address));
    }

    private ReplsetEndpoint finish(Membership membership) {
        removeScaledAway(membership);
        ReplsetAdvice advice = new ReplsetAdvice(request, events);
        advice.on(membership);
        advice.onRegisteredNames(
                resource, membership, live.values().stream().anyMatch(PerconaConventions::isOperators));
        if (request.type.isEmpty() && !request.prune) {
            advice.onLeftovers(memberServices()
                    .filter(service -> !membership.isScaledAway(PodName.parse(service.name())))
                    .toList());
        }
        if (live.values().stream().anyMatch(this::operatorMayDelete)) {
            events.warning("the Percona operator will delete the members' Services unless you "
                    + conventions.adviceToExpose());
        }
        return result(
                membership.pods().entrySet().stream()
                        .map(pod -> address(pod.getKey(), pod.getValue())
                                .orElseThrow()
                                .toString())
                        .toList(),
                membership);
    }

    private void removeScaledAway(Membership membership) {
        boolean all = request.type.isEmpty() && request.prune;
        memberServices()
                .filter(service -> all || membership.isScaledAway(PodName.parse(service.name())))
                .forEach(services::delete);
    }

    private Stream<Service> memberServices() {
        return services.list().stream()
                .filter(service -> service.madeFor().equals(conventions.purpose()) && !service.isHeadless());
    }

    private ReplsetEndpoint result(List<String> members, Membership membership) {
        // A member tells its horizons apart by the name in the TLS handshake.
        boolean horizons = membership.pods().keySet().stream()
                .anyMatch(pod -> resource.horizonOf(pod).isPresent());
        String options = "replicaSet=" + request.replset + (horizons ? "&tls=true" : "");
        return new ReplsetEndpoint(namespace, request.replset, members, services.changes(), request.cluster, options);
    }
}
