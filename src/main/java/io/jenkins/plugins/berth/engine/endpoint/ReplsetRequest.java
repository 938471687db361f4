package io.jenkins.plugins.berth.engine.endpoint;

import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks for the Services of a MongoDB replica set. Immutable, and valid once built. */
public final class ReplsetRequest implements Serializable {
    private static final long serialVersionUID = 1L;

    static final String USUAL_DNS_SUFFIX = "svc.cluster.local";

    final String cluster;
    final String replset;
    final String namespace;

    /** Empty for no Service per member. */
    final String type;

    final int port;
    final Map<String, String> selector;

    /** Null if the StatefulSets are to say. */
    final @Nullable Integer members;

    final String dnsSuffix;
    final String trafficPolicy;
    final Map<String, String> annotations;
    final Map<String, Map<String, String>> memberAnnotations;
    final Map<String, Integer> nodePorts;
    final List<String> sourceRanges;
    final boolean publishNotReady;
    final String ipFamily;
    final Duration timeout;
    final boolean prune;
    final boolean dryRun;

    private ReplsetRequest(Builder builder) {
        cluster = builder.cluster;
        replset = builder.replset;
        namespace = builder.namespace;
        type = Checks.oneOf("the type", builder.type, Service.CLUSTER_IP, Service.NODE_PORT, Service.LOAD_BALANCER);
        port = builder.port;
        selector = builder.selector;
        members = builder.members;
        dnsSuffix = builder.dnsSuffix.isEmpty() ? USUAL_DNS_SUFFIX : builder.dnsSuffix;
        trafficPolicy = Checks.oneOf("the traffic policy", builder.trafficPolicy, "Local", "Cluster");
        annotations = builder.annotations;
        memberAnnotations = Map.copyOf(builder.memberAnnotations);
        nodePorts = Map.copyOf(builder.nodePorts);
        sourceRanges = builder.sourceRanges;
        publishNotReady = builder.publishNotReady;
        ipFamily = Checks.ipFamily(builder.ipFamily);
        timeout = builder.timeout;
        prune = builder.prune;
        dryRun = builder.dryRun;
    }

    public static Builder of(String cluster, String replset) {
        return new Builder(cluster, replset);
    }

    String headlessName() {
        return cluster + "-" + replset;
    }

    /** Whether the clients are outside the Kubernetes cluster. */
    boolean isExternal() {
        return Service.isExternal(type);
    }

    private void validateNames() {
        Checks.dnsLabel("the cluster's name", cluster);
        Checks.dnsLabel("the replica set's name", replset);
        Checks.serviceName(headlessName());
        if (!type.isEmpty() && selector.isEmpty()) {
            Checks.serviceName(headlessName() + "-" + (members == null ? 0 : members - 1));
        }
        Checks.namespace(namespace);
        Stream.of(dnsSuffix.split("\\.", -1)).forEach(part -> Checks.dnsLabel("each part of the DNS suffix", part));
        selector.forEach(Checks::label);
    }

    private void validateOptions() {
        Checks.port("the port", port);
        Checks.that(members == null || members >= 1, "the number of members must be at least 1, not " + members);
        Checks.that(!timeout.isNegative(), "the timeout must not be negative");
        nodePorts.forEach((pod, number) -> Checks.port("the node port of " + pod, number));
        Checks.that(Set.copyOf(nodePorts.values()).size() == nodePorts.size(), "two members have the same node port");
        boolean external = isExternal();
        Checks.that(external || nodePorts.isEmpty(), "node ports need the type NodePort or LoadBalancer");
        Checks.that(external || trafficPolicy.isEmpty(), "a traffic policy needs the type NodePort or LoadBalancer");
        Checks.that(
                type.equals(Service.LOAD_BALANCER) || sourceRanges.isEmpty(),
                "source ranges need the type LoadBalancer");
        Checks.that(!type.isEmpty() || memberAnnotations.isEmpty(), "annotations for a member need a type");
    }

    /** An empty text or collection leaves an option at its default. */
    public static final class Builder {
        private final String cluster;
        private final String replset;
        private final Map<String, Map<String, String>> memberAnnotations = new HashMap<>();
        private final Map<String, Integer> nodePorts = new HashMap<>();
        private String namespace = "";
        private String type = "";
        private int port = 27017;
        private Map<String, String> selector = Map.of();
        private @Nullable Integer members;
        private String dnsSuffix = "";
        private String trafficPolicy = "";
        private Map<String, String> annotations = Map.of();
        private List<String> sourceRanges = List.of();
        private boolean publishNotReady = true;
        private String ipFamily = "";
        private Duration timeout = Duration.ofMinutes(5);
        private boolean prune;
        private boolean dryRun;

        private Builder(String cluster, String replset) {
            this.cluster = cluster;
            this.replset = replset;
        }

        /** By default that of the connection. */
        public Builder namespace(String name) {
            namespace = name;
            return this;
        }

        /** {@code ClusterIP}, {@code NodePort} or {@code LoadBalancer}: each member gets a Service of that type. */
        public Builder type(String serviceType) {
            type = serviceType;
            return this;
        }

        public Builder port(int number) {
            port = number;
            return this;
        }

        /** The labels of the members' pods, in place of the Percona operator's. */
        public Builder selector(Map<String, String> labels) {
            selector = Map.copyOf(labels);
            return this;
        }

        /** How many pods to wait for; by default as many as their StatefulSets want. */
        public Builder members(int count) {
            members = count;
            return this;
        }

        public Builder dnsSuffix(String suffix) {
            dnsSuffix = suffix;
            return this;
        }

        /** {@code Local} or {@code Cluster}; by default Local for node ports and Cluster for load balancers. */
        public Builder trafficPolicy(String policy) {
            trafficPolicy = policy;
            return this;
        }

        /** For every member's Service or, with no type, for the headless one. */
        public Builder annotations(Map<String, String> all) {
            annotations = Map.copyOf(all);
            return this;
        }

        /** Annotations for single members' Services, keyed {@code POD:KEY}. */
        public Builder memberAnnotations(Map<String, String> byPodAndKey) {
            byPodAndKey.forEach((podAndKey, value) -> {
                String[] parts = podAndKey.split(":", 2);
                Checks.that(parts.length == 2, "a member's annotation is named POD:KEY, not \"" + podAndKey + "\"");
                Map<String, String> own = new HashMap<>(memberAnnotations.getOrDefault(parts[0], Map.of()));
                own.put(parts[1], value);
                memberAnnotations.put(parts[0], Map.copyOf(own));
            });
            return this;
        }

        public Builder nodePort(String pod, int number) {
            nodePorts.put(pod, number);
            return this;
        }

        public Builder sourceRanges(List<String> cidrs) {
            sourceRanges = List.copyOf(cidrs);
            return this;
        }

        /** On by default, since members must reach each other before any can be ready. */
        public Builder publishNotReadyAddresses(boolean publish) {
            publishNotReady = publish;
            return this;
        }

        /** {@code IPv4} or {@code IPv6}; by default the cluster's first. */
        public Builder ipFamily(String family) {
            ipFamily = family;
            return this;
        }

        public Builder timeout(Duration time) {
            timeout = time;
            return this;
        }

        /** With no type, deletes the members' Services that an earlier run made. Their addresses are lost for good. */
        public Builder prune(boolean remove) {
            prune = remove;
            return this;
        }

        public Builder dryRun(boolean dry) {
            dryRun = dry;
            return this;
        }

        public ReplsetRequest build() {
            ReplsetRequest request = new ReplsetRequest(this);
            request.validateOptions();
            request.validateNames();
            return request;
        }
    }
}
