package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What Berth decides about a Service, and how that is laid over what exists. Everything else, such as allocated
 * addresses and other people's annotations, stays. Pure.
 */
final class WantedService {
    /** Lists the annotations that Berth set, so that it can remove those and no others. */
    private static final String OWN_ANNOTATIONS = "berth.jenkins.io/annotations";

    private final String name;
    private final String purpose;
    private final Map<String, String> selector;
    private final Map<String, String> labels = new TreeMap<>();
    private final Map<String, String> annotations = new TreeMap<>();
    private final List<Service.Port> ports = new ArrayList<>();
    private final Set<String> portNames = new HashSet<>();
    private final List<Map<String, Object>> owners = new ArrayList<>();
    private String type = Service.CLUSTER_IP;
    private String clusterIp = "";
    private String ipFamily = "";
    private String trafficPolicy = "";
    private List<String> sourceRanges = List.of();
    private boolean publishNotReady;

    WantedService(String name, String purpose, Map<String, String> selector) {
        Checks.serviceName(name);
        this.name = name;
        this.purpose = purpose;
        this.selector = selector;
    }

    WantedService labels(Map<String, String> more) {
        labels.putAll(more);
        return this;
    }

    WantedService annotations(Map<String, String> more) {
        annotations.putAll(more);
        return this;
    }

    WantedService port(Service.Port port) {
        ports.add(port);
        return withoutPort(port.name());
    }

    WantedService withoutPort(String portName) {
        portNames.add(portName);
        return this;
    }

    WantedService owner(Map<String, Object> reference) {
        owners.add(reference);
        return this;
    }

    WantedService type(String serviceType, String policy, List<String> ranges) {
        type = serviceType;
        trafficPolicy = policy;
        sourceRanges = ranges;
        return this;
    }

    /** These hold only at creation; empty lets the cluster choose. */
    WantedService address(String ip, String family) {
        clusterIp = ip;
        ipFamily = family;
        return this;
    }

    WantedService publishNotReady(boolean publish) {
        publishNotReady = publish;
        return this;
    }

    String name() {
        return name;
    }

    String type() {
        return type;
    }

    Map<String, Object> created(String namespace) {
        Map<String, Object> spec = new HashMap<>();
        set(spec, "clusterIP", clusterIp);
        set(spec, "ipFamilies", ipFamily.isEmpty() ? List.of() : List.of(ipFamily));
        Map<String, Object> metadata =
                Map.of("namespace", namespace, "name", name, "annotations", Map.of(Service.MADE_FOR, purpose));
        return over(new Service(Map.of("apiVersion", "v1", "kind", "Service", "metadata", metadata, "spec", spec)));
    }

    /** Why the Service of this name cannot be made into this one, if it cannot. */
    Optional<String> obstacle(Service live) {
        if (!live.madeFor().equals(purpose)) {
            if (!live.madeFor().isEmpty()) {
                return Optional.of("was made for " + live.madeFor());
            }
            if (!selectsTheSamePods(live.spec("selector").stringMap())) {
                return Optional.of("was made by somebody else, and selects other pods");
            }
        }
        if (live.isHeadless() != clusterIp.equals(Service.HEADLESS)) {
            return Optional.of((live.isHeadless() ? "is" : "is not") + " headless, which no update can change");
        }
        if (!ipFamily.isEmpty() && live.spec("ipFamilies").strings().indexOf(ipFamily) != 0) {
            return Optional.of("has an address that is not " + ipFamily + ", which no update can change");
        }
        return Optional.empty();
    }

    private boolean selectsTheSamePods(Map<String, String> other) {
        return !other.isEmpty()
                && (other.entrySet().containsAll(selector.entrySet())
                        || selector.entrySet().containsAll(other.entrySet()));
    }

    /** Equal to the live object if nothing has to change. */
    Map<String, Object> over(Service live) {
        Map<String, Object> object = Tree.copy(live.object());
        Map<String, Object> metadata = Tree.of(object, "metadata").map();
        Map<String, String> allLabels = live.metadata("labels").stringMap();
        allLabels.putAll(labels);
        set(metadata, "labels", allLabels);
        set(
                metadata,
                "annotations",
                annotationsOver(live.metadata("annotations").stringMap()));
        set(
                metadata,
                "ownerReferences",
                ownersOver(live.metadata("ownerReferences").list()));
        Map<String, Object> spec = Tree.of(object, "spec").map();
        set(spec, "type", type);
        set(spec, "selector", selector);
        set(spec, "ports", portsOver(live.spec("ports").items()));
        set(spec, "externalTrafficPolicy", trafficPolicy);
        set(spec, "loadBalancerSourceRanges", sourceRanges);
        set(spec, "publishNotReadyAddresses", publishNotReady);
        return object;
    }

    private Map<String, String> annotationsOver(Map<String, String> live) {
        Map<String, String> all = new TreeMap<>(live);
        Stream.of(live.getOrDefault(OWN_ANNOTATIONS, "").split(",")).forEach(all::remove);
        all.remove(OWN_ANNOTATIONS);
        all.putAll(annotations);
        if (!annotations.isEmpty()) {
            all.put(OWN_ANNOTATIONS, String.join(",", annotations.keySet()));
        }
        if (!owners.isEmpty()) {
            // Otherwise the next run would take the owner for an operator that keeps this Service.
            all.put(Service.MADE_FOR, purpose);
        }
        return all;
    }

    private List<Object> ownersOver(List<Object> live) {
        List<Object> all = new ArrayList<>(live);
        owners.stream()
                .filter(owner ->
                        live.stream().noneMatch(other -> Tree.of(other, "uid").equals(Tree.of(owner, "uid"))))
                .forEach(all::add);
        return all;
    }

    private List<Object> portsOver(List<Tree> live) {
        List<Tree> others = new ArrayList<>(live);
        List<Object> all = new ArrayList<>();
        for (Service.Port wanted : ports) {
            List<Tree> predecessors = others.stream()
                    .filter(port -> succeeds(wanted, Service.Port.of(port)))
                    .toList();
            others.removeAll(predecessors);
            all.add(portOver(
                    wanted,
                    predecessors.isEmpty() ? Map.of() : predecessors.get(0).map()));
        }
        others.stream()
                .filter(port -> !portNames.contains(port.at("name").string()))
                .forEach(port -> all.add(port.map()));
        return all;
    }

    private static boolean succeeds(Service.Port wanted, Service.Port live) {
        return live.name().equals(wanted.name())
                || live.name().isEmpty()
                || live.number() == wanted.number()
                || live.target() == wanted.target();
    }

    private Map<String, Object> portOver(Service.Port wanted, Map<String, Object> live) {
        Map<String, Object> port = new HashMap<>(live);
        port.put("name", wanted.name());
        port.put("protocol", "TCP");
        port.put("port", (long) wanted.number());
        port.put("targetPort", (long) wanted.target());
        if (wanted.nodePort() != 0) {
            port.put("nodePort", (long) wanted.nodePort());
        } else if (type.equals(Service.CLUSTER_IP)) {
            port.remove("nodePort");
        }
        return port;
    }

    /** Leaves out an empty value, as the API server does. */
    private static void set(Map<String, Object> fields, String field, Object value) {
        if (List.of("", false, List.of(), Map.of()).contains(value)) {
            fields.remove(field);
        } else {
            fields.put(field, value);
        }
    }
}
