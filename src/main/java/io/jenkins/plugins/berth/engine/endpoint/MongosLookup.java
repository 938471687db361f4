package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.Watch;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One run for a sharded cluster, whose clients must go through mongos. The Services are the operator's, and only read. */
record MongosLookup(Cluster cluster, String namespace, PerconaResource resource, Events events) {
    ReplsetEndpoint run() {
        ReplsetRequest request = resource.request();
        events.progress(resource + " is sharded, so its clients connect to mongos and not to " + request.replset);
        Query services = Query.of("v1", "Service").in(namespace);
        Query pods = Query.of("v1", "Pod").in(namespace).labelled(new PerconaConventions(request).mongosLabels());
        AddressWait wait = new AddressWait(request, Deadline.after(request.timeout), events);
        try (Watch watch = cluster.watch(pods, services)) {
            while (true) {
                List<String> addresses = new ArrayList<>();
                List<String> missing = new ArrayList<>();
                for (String name : resource.mongosServices()) {
                    watch.objects(services).stream()
                            .map(Service::new)
                            .filter(service -> service.name().equals(name))
                            .findFirst()
                            .flatMap(service -> address(service, watch.objects(pods)))
                            .ifPresentOrElse(
                                    address -> addresses.add(address.toString()),
                                    () -> missing.add("the address of Service " + name));
                }
                if (missing.isEmpty()) {
                    return result(addresses);
                }
                if (!wait.forChange(watch, String.join("; ", missing))) {
                    return result(List.of());
                }
            }
        }
    }

    private Optional<Address> address(Service service, Collection<Map<String, Object>> pods) {
        ReplsetRequest request = resource.request();
        Service.Port port = new PerconaConventions(request).portOf(service, "mongos");
        if (request.type.isEmpty()) {
            return Optional.of(
                    new Address(String.join(".", service.name(), namespace, resource.dnsSuffix()), port.number()));
        }
        Checks.that(
                !request.isExternal() || Service.isExternal(service.type()),
                "mongos cannot be reached from outside the cluster; set sharding.mongos.expose.type to " + request.type
                        + " in " + resource);
        String only = service.spec("selector").at(PerconaConventions.POD_NAME).string();
        Tree pod = pods.stream()
                .map(Tree::of)
                .filter(each ->
                        only.isEmpty() || each.at("metadata", "name").string().equals(only))
                .filter(each -> each.at("status", "hostIP").exists()
                        && !each.at("metadata", "deletionTimestamp").exists())
                .min(Comparator.comparing(
                        each -> PodName.parse(each.at("metadata", "name").string())))
                .orElse(Tree.of(null));
        return request.isExternal()
                ? service.addressOf(port, pod)
                : Optional.of(new Address(service.clusterIp(), port.number()));
    }

    private ReplsetEndpoint result(List<String> addresses) {
        List<ServiceChange> read = resource.mongosServices().stream()
                .map(name -> new ServiceChange(name, ServiceChange.Action.READ))
                .toList();
        return new ReplsetEndpoint(
                namespace, resource.request().replset, addresses, read, resource.request().cluster, "");
    }
}
