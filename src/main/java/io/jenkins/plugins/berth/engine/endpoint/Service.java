package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A Service as the cluster has it. */
record Service(Map<String, Object> object) {
    static final String CLUSTER_IP = "ClusterIP";
    static final String NODE_PORT = "NodePort";
    static final String LOAD_BALANCER = "LoadBalancer";
    static final String HEADLESS = "None";

    /** Marks a Service that Berth created, and says for what. Not a label: a monitor's labels are its selector. */
    static final String MADE_FOR = "berth.jenkins.io/made-for";

    /** A port of a Service; a node port of 0 is none, or any. */
    record Port(String name, int number, int target, int nodePort) {
        static Port of(Tree port) {
            return new Port(
                    port.at("name").string(),
                    (int) port.at("port").number(0),
                    (int) port.at("targetPort").number(0),
                    (int) port.at("nodePort").number(0));
        }
    }

    static boolean isExternal(String type) {
        return type.equals(NODE_PORT) || type.equals(LOAD_BALANCER);
    }

    /** Where a port is reached, once that is known. A node port is reached on the node of the given pod. */
    Optional<Address> addressOf(Port port, Tree pod) {
        return switch (type()) {
            case LOAD_BALANCER -> ingress().map(host -> new Address(host, port.number()));
            case NODE_PORT -> hostIp(pod).map(host -> new Address(host, port.nodePort()));
            default -> {
                Checks.that(
                        !isHeadless() && !clusterIp().isEmpty(),
                        "Service " + name() + " has no cluster IP, and is not Berth's to change");
                yield Optional.of(new Address(clusterIp(), port.number()));
            }
        };
    }

    /** A node with two addresses serves a node port only on the one of the Service's family. */
    private Optional<String> hostIp(Tree pod) {
        return pod.at("status", "hostIPs").items().stream()
                .map(host -> host.at("ip").string())
                .filter(ip -> ip.contains(":") == clusterIp().contains(":"))
                .findFirst()
                .or(() -> pod.at("status", "hostIP").nonEmptyString());
    }

    String name() {
        return metadata("name").string();
    }

    String madeFor() {
        return metadata("annotations").at(MADE_FOR).string();
    }

    boolean isBeingDeleted() {
        return metadata("deletionTimestamp").exists();
    }

    String type() {
        return spec("type").string();
    }

    String clusterIp() {
        return spec("clusterIP").string();
    }

    boolean isHeadless() {
        return clusterIp().equals(HEADLESS);
    }

    List<Port> ports() {
        return spec("ports").items().stream().map(Port::of).toList();
    }

    /** The load balancer's IP or else its hostname, once it has one. */
    Optional<String> ingress() {
        List<Tree> points = Tree.of(object, "status", "loadBalancer", "ingress").items();
        return Stream.of("ip", "hostname")
                .flatMap(field -> points.stream().flatMap(point -> point.at(field).nonEmptyString().stream()))
                .findFirst();
    }

    Tree metadata(String field) {
        return Tree.of(object, "metadata", field);
    }

    Tree spec(String field) {
        return Tree.of(object, "spec", field);
    }
}
