package io.jenkins.plugins.berth.cli.sandbox.node;

import io.fabric8.kubernetes.api.model.LoadBalancerIngress;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.jenkins.plugins.berth.engine.BerthException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each LoadBalancer Service an address, which forwards nothing. */
final class LoadBalancers implements Simulation<Service> {
    private final KubernetesClient client;
    private final Clock clock;
    private final Map<String, Instant> requested = new ConcurrentHashMap<>();

    LoadBalancers(KubernetesClient client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    @Override
    public Duration advance(Service service) {
        if (!service.getSpec().getType().equals("LoadBalancer")
                || !service.getStatus().getLoadBalancer().getIngress().isEmpty()) {
            forget(service);
            return Annotations.NEVER;
        }
        Instant now = clock.instant();
        Instant since = requested.computeIfAbsent(service.getMetadata().getUid(), uid -> now);
        try {
            Duration remaining = Duration.between(now, since.plus(new Annotations(service).duration("address-after")));
            if (remaining.compareTo(Duration.ZERO) > 0) {
                return remaining;
            }
        } catch (BerthException badAnnotation) {
            new Warning("SyncLoadBalancerFailed", badAnnotation.getMessage()).record(service, client, now);
            return Annotations.NEVER;
        }
        client.resource(new ServiceBuilder(service)
                        .editStatus()
                        .withNewLoadBalancer()
                        .withIngress(ingress(service))
                        .endLoadBalancer()
                        .endStatus()
                        .build())
                .updateStatus();
        return Annotations.NEVER;
    }

    @Override
    public void forget(Service deleted) {
        requested.remove(deleted.getMetadata().getUid());
    }

    private static LoadBalancerIngress ingress(Service service) {
        LoadBalancerIngress ingress = new LoadBalancerIngress();
        new Annotations(service)
                .text("domain")
                .ifPresentOrElse(
                        domain -> ingress.setHostname(service.getMetadata().getName() + "." + domain),
                        // The range next to the cluster IPs', so it is unique and, for IPv4, loopback too.
                        () -> ingress.setIp(service.getSpec().getClusterIP().replaceFirst("96", "97")));
        return ingress;
    }
}
