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
        return new ReplsetExposure(cluster, namespace(request.namespace), request, events).run();
    }

    /** Gives each Ceph monitor a Service whose IP never changes. */
    public MonEndpoints expose(MonRequest request) {
        return new MonExposure(cluster, namespace(request.namespace), request, events).run();
    }

    private String namespace(String requested) {
        return requested.isEmpty() ? cluster.defaultNamespace() : requested;
    }
}
