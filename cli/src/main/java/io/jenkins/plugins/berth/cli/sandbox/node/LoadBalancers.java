package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each LoadBalancer Service an address, which forwards nothing. */
final class LoadBalancers implements Simulation {
    private final Cluster cluster;
    private final Clock clock;
    private final Map<ObjectRef, Instant> requested = new ConcurrentHashMap<>();

    LoadBalancers(Cluster cluster, Clock clock) {
        this.cluster = cluster;
        this.clock = clock;
    }

    @Override
    public Duration advance(Map<String, Object> service) {
        if (!Tree.of(service, "spec", "type").string().equals("LoadBalancer")
                || Tree.of(service, "status", "loadBalancer", "ingress").exists()) {
            forget(service);
            return Annotations.NEVER;
        }
        Instant now = clock.instant();
        Instant since = requested.computeIfAbsent(ObjectRef.of(service), ref -> now);
        try {
            Duration remaining = Duration.between(now, since.plus(new Annotations(service).duration("address-after")));
            if (remaining.compareTo(Duration.ZERO) > 0) {
                return remaining;
            }
        } catch (BerthException badAnnotation) {
            new Warning("SyncLoadBalancerFailed", badAnnotation.getMessage()).record(service, cluster, now);
            return Annotations.NEVER;
        }
        Map<String, Object> served = new HashMap<>(service);
        served.put("status", Map.of("loadBalancer", Map.of("ingress", List.of(ingress(service)))));
        cluster.update(served, SimulatedNode.WRITER.status());
        return Annotations.NEVER;
    }

    @Override
    public void forget(Map<String, Object> deleted) {
        requested.remove(ObjectRef.of(deleted));
    }

    private static Map<String, String> ingress(Map<String, Object> service) {
        // From the range next to the cluster IPs', so it is unique and, for IPv4, loopback too.
        String ip = Tree.of(service, "spec", "clusterIP").string().replaceFirst("96", "97");
        return new Annotations(service)
                .text("domain")
                .map(domain -> Map.of("hostname", ObjectRef.of(service).name() + "." + domain))
                .orElse(Map.of("ip", ip));
    }
}
