package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.BerthException;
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

/** One run for a replica set: makes the Services of the pods that exist, and looks again at every change. */
final class ReplsetExposure {
    private final Cluster cluster;
    private final String namespace;
    private final ReplsetRequest request;
    private final Events events;
    private final PerconaConventions conventions;
    private final Deadline deadline;
    private final Services services;
    private final Map<String, Service> live = new HashMap<>();

    ReplsetExposure(Cluster cluster, String namespace, ReplsetRequest request, Events events) {
        this.cluster = cluster;
        this.namespace = namespace;
        this.request = request;
        this.events = events;
        this.conventions = new PerconaConventions(request);
        this.deadline = Deadline.after(request.timeout);
        this.services = new Services(cluster, namespace, Services.Mode.dryIf(request.dryRun), deadline, events);
    }

    ReplsetEndpoint run() {
        Query pods = Query.of("v1", "Pod").in(namespace).labelled(conventions.podLabels());
        try (Watch watch = cluster.watch(pods, services.all().metadataOnly())) {
            String announced = "";
            while (true) {
                Membership membership = Membership.of(watch, pods, cluster, request.members);
                refreshServices(membership);
                String missing = missing(membership);
                if (missing.isEmpty()) {
                    return finish(membership);
                }
                if (request.dryRun) {
                    events.warning("there is no URI yet; a real run would wait for " + missing);
                    removeScaledAway(membership);
                    return result(List.of());
                }
                if (deadline.hasPassed()) {
                    throw new BerthException("timed out after " + deadline + " waiting for " + missing);
                }
                if (!missing.equals(announced)) {
                    events.progress("Waiting for " + missing);
                    announced = missing;
                }
                watch.nextBeforeTimeout(deadline);
            }
        }
    }

    /** A Service is written once and then only read, so that two runs with different options do not fight. */
    private void refreshServices(Membership membership) {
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
        if (request.type.isEmpty()) {
            Service headless = live.get(request.headlessName());
            String host = String.join(".", name.toString(), request.headlessName(), namespace, request.dnsSuffix);
            return Optional.of(new Address(
                    host,
                    headless == null
                            ? request.port
                            : conventions.portOf(headless).number()));
        }
        return Optional.ofNullable(live.get(name.toString())).flatMap(service -> address(service, pod));
    }

    private Optional<Address> address(Service service, Tree pod) {
        Service.Port port = conventions.portOf(service);
        return switch (service.type()) {
            case Service.LOAD_BALANCER -> service.ingress().map(host -> new Address(host, port.number()));
            case Service.NODE_PORT -> hostIp(pod, service).map(host -> new Address(host, port.nodePort()));
            default -> {
                Checks.that(
                        !service.isHeadless() && !service.clusterIp().isEmpty(),
                        "Service " + service.name() + " has no cluster IP, and is not Berth's to change");
                yield Optional.of(new Address(service.clusterIp(), port.number()));
            }
        };
    }

    /** A node with two addresses serves a node port only on the one of the Service's family. */
    private static Optional<String> hostIp(Tree pod, Service service) {
        return pod.at("status", "hostIPs").items().stream()
                .map(host -> host.at("ip").string())
                .filter(ip -> ip.contains(":") == service.clusterIp().contains(":"))
                .findFirst()
                .or(() -> pod.at("status", "hostIP").nonEmptyString());
    }

    private ReplsetEndpoint finish(Membership membership) {
        removeScaledAway(membership);
        new ReplsetAdvice(request, events).on(membership);
        if (live.values().stream().anyMatch(this::operatorMayDelete)) {
            events.warning("the Percona operator will delete the members' Services unless you "
                    + conventions.adviceToExpose());
        }
        return result(membership.pods().entrySet().stream()
                .map(pod -> address(pod.getKey(), pod.getValue()).orElseThrow().toString())
                .toList());
    }

    private void removeScaledAway(Membership membership) {
        services.list().stream()
                .filter(service -> service.madeFor().equals(conventions.purpose()) && !service.isHeadless())
                .filter(service -> membership.isScaledAway(PodName.parse(service.name())))
                .forEach(services::delete);
    }

    private ReplsetEndpoint result(List<String> members) {
        return new ReplsetEndpoint(namespace, request.replset, members, services.changes());
    }
}
