package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;

/** The entry point. Both operations can be repeated or run concurrently, and are cancelled by interruption. */
public final class Endpoints {
    private final Cluster cluster;
    private final Events events;

    public Endpoints(Cluster cluster, Events events) {
        this.cluster = cluster.reportingTo(events);
        this.events = events;
    }

    /** Gives a MongoDB replica set its Services, and waits until every member has an address. */
    public ReplsetEndpoint expose(ReplsetRequest request) {
        String namespace = namespace(request.namespace);
        PerconaResource resource = PerconaResource.read(cluster, namespace, request);
        return resource.isSharded()
                ? new MongosLookup(cluster, namespace, resource, events).run()
                : new ReplsetExposure(cluster, namespace, resource, events).run();
    }

    /** Gives each Ceph monitor a Service whose IP never changes. */
    public MonEndpoints expose(MonRequest request) {
        return new MonExposure(cluster, namespace(request.namespace), request, events).run();
    }

    private String namespace(String requested) {
        return requested.isEmpty() ? cluster.defaultNamespace() : requested;
    }
}
