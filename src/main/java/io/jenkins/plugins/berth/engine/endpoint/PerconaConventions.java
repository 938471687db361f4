package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names, labels and Services that the Percona operator gives a replica set. Pure. */
record PerconaConventions(ReplsetRequest request) {
    static final String POD_NAME = "statefulset.kubernetes.io/pod-name";

    private static final String PORT_NAME = "mongodb";
    private static final String PREFIX = "app.kubernetes.io/";

    /** The same for all the Services of one replica set, and for no other's. */
    String purpose() {
        return "replset/" + request.cluster + "/" + request.replset;
    }

    Map<String, String> podLabels() {
        if (!request.selector.isEmpty()) {
            return request.selector;
        }
        return Map.of(
                PREFIX + "name", "percona-server-mongodb",
                PREFIX + "instance", request.cluster,
                PREFIX + "replset", request.replset,
                PREFIX + "managed-by", "percona-server-mongodb-operator",
                PREFIX + "part-of", "percona-server-mongodb");
    }

    Map<String, String> mongosLabels() {
        return Map.of(PREFIX + "instance", request.cluster, PREFIX + "component", "mongos");
    }

    /** Search pods carry the labels of the replica set that they index. */
    boolean runsMongod(Tree pod) {
        return !request.selector.isEmpty()
                || !pod.at("metadata", "labels", PREFIX + "component").string().equals("search");
    }

    WantedService headless() {
        return new WantedService(request.headlessName(), purpose(), podLabels())
                .labels(podLabels())
                .annotations(request.type.isEmpty() ? request.annotations : Map.of())
                .port(new Service.Port(PORT_NAME, request.port, request.port, 0))
                .address(Service.HEADLESS, request.ipFamily)
                .publishNotReady(request.publishNotReady);
    }

    WantedService member(String pod) {
        return new WantedService(pod, purpose(), Map.of(POD_NAME, pod))
                .labels(podLabels())
                .labels(Map.of(PREFIX + "component", "external-service"))
                .annotations(request.annotations)
                .annotations(request.memberAnnotations.getOrDefault(pod, Map.of()))
                .port(new Service.Port(PORT_NAME, request.port, request.port, request.nodePorts.getOrDefault(pod, 0)))
                .type(request.type, trafficPolicy(), request.sourceRanges)
                .address("", request.ipFamily)
                .publishNotReady(request.publishNotReady);
    }

    /** The operator deletes every Service that has a member's labels, unless it exposes the replica set itself. */
    boolean operatorMayDelete(Service member, @Nullable Service headless) {
        return headless != null && request.selector.isEmpty() && isOperators(headless) && !isOperators(member);
    }

    String adviceToExpose() {
        return "set expose.enabled and expose.type for " + request.replset + " in " + PerconaResource.KIND + " "
                + request.cluster;
    }

    static boolean isOperators(Service service) {
        return service.metadata("ownerReferences").items().stream()
                .anyMatch(owner -> owner.at("kind").string().equals(PerconaResource.KIND));
    }

    /** Somebody else's Service may name its port differently. */
    Service.Port portOf(Service service) {
        return portOf(service, PORT_NAME);
    }

    Service.Port portOf(Service service, String name) {
        return service.ports().stream()
                .filter(port -> port.name().equals(name))
                .findFirst()
                .or(() -> service.ports().stream()
                        .filter(port -> port.number() == request.port)
                        .findFirst())
                .orElseThrow(() -> new BerthException(
                        "Service " + service.name() + " has no port named " + name + " or numbered " + request.port));
    }

    private String trafficPolicy() {
        if (!request.trafficPolicy.isEmpty() || request.type.equals(Service.CLUSTER_IP)) {
            return request.trafficPolicy;
        }
        return request.type.equals(Service.NODE_PORT) ? "Local" : "Cluster";
    }
}
