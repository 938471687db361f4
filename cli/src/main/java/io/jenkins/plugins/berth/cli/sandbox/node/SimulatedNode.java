package io.jenkins.plugins.berth.cli.sandbox.node;

import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;

/** The one node of a sandbox. */
public final class SimulatedNode {
    static final String NAME = "berth-sandbox";
    static final String ADDRESS = "127.0.0.1";
    static final WriteOptions WRITER = WriteOptions.by(NAME);

    private SimulatedNode() {}

    /**
     * Registers the node and plays it for the rest of this process's life.
     *
     * @param tls the certificate that the API server expects of a kubelet, and the authority of the API server's own
     */
    public static void start(Connection connection, SSLContext tls, Clock clock) throws IOException {
        Cluster cluster = Cluster.connect(connection);
        Pods pods = new Pods(cluster, clock);
        Driver podDriver = new Driver(pods);
        int port = new LogServer(podDriver, pods, clock).listen(tls);
        cluster.create(node(port, clock), WRITER);
        podDriver.start(cluster, "Pod");
        new Driver(new LoadBalancers(cluster, clock)).start(cluster, "Service");
        new Driver(new Volumes(cluster)).start(cluster, "PersistentVolumeClaim");
    }

    private static Map<String, Object> node(long port, Clock clock) {
        Map<String, Object> labels = Map.of("kubernetes.io/hostname", NAME, "kubernetes.io/os", "linux");
        Map<String, Object> ready = Map.of(
                "type",
                "Ready",
                "status",
                "True",
                "reason",
                "Simulated",
                "message",
                "this node runs no containers",
                "lastTransitionTime",
                PodStatuses.timestamp(clock.instant()));
        Map<String, Object> status = Map.of(
                "addresses", List.of(Map.of("type", "InternalIP", "address", ADDRESS)),
                "daemonEndpoints", Map.of("kubeletEndpoint", Map.of("Port", port)),
                "conditions", List.of(ready));
        return Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Node",
                "metadata",
                Map.of("name", NAME, "labels", labels),
                "status",
                status);
    }
}
