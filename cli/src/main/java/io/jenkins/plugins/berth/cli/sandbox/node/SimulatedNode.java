package io.jenkins.plugins.berth.cli.sandbox.node;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.io.IOException;
import java.time.Clock;
import javax.net.ssl.SSLContext;

/** The one node of a sandbox. */
public final class SimulatedNode {
    static final String NAME = "berth-sandbox";
    static final String ADDRESS = "127.0.0.1";

    private SimulatedNode() {}

    /**
     * Registers the node and plays it for the rest of this process's life.
     *
     * @param tls the certificate that the API server expects of a kubelet, and the authority of the API server's own
     */
    public static void start(String kubeconfig, SSLContext tls, Clock clock) throws IOException {
        KubernetesClient client = new KubernetesClientBuilder()
                .withConfig(Config.fromKubeconfig(kubeconfig))
                .build();
        SharedIndexInformer<Pod> podInformer = client.pods().inAnyNamespace().runnableInformer(0);
        Pods pods = new Pods(client, clock);
        int port = new LogServer(podInformer.getStore(), pods, clock).listen(tls);
        client.resource(node(port, clock)).create();
        Driver.start(podInformer, pods);
        Driver.start(client.services().inAnyNamespace().runnableInformer(0), new LoadBalancers(client, clock));
        Driver.start(client.persistentVolumeClaims().inAnyNamespace().runnableInformer(0), new Volumes(client));
    }

    private static Node node(int port, Clock clock) {
        return new NodeBuilder()
                .withNewMetadata()
                .withName(NAME)
                .addToLabels("kubernetes.io/hostname", NAME)
                .addToLabels("kubernetes.io/os", "linux")
                .endMetadata()
                .withNewStatus()
                .addNewAddress(ADDRESS, "InternalIP")
                .withNewDaemonEndpoints()
                .withNewKubeletEndpoint(port)
                .endDaemonEndpoints()
                .addNewCondition()
                .withType("Ready")
                .withStatus("True")
                .withReason("Simulated")
                .withMessage("this node runs no containers")
                .withLastTransitionTime(PodStatuses.timestamp(clock.instant()))
                .endCondition()
                .endStatus()
                .build();
    }
}
