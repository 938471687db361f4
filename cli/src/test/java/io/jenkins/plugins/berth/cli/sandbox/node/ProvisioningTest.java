package io.jenkins.plugins.berth.cli.sandbox.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.LoadBalancerIngress;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ProvisioningTest {
    private final Workloads cluster = Workloads.inNewNamespace();

    @Test
    void loadBalancersGetAnAddressUnlessTheyAreToWait() {
        Service waiting = loadBalancer("waiting", "address-after", "never");

        assertThat(awaitIngress(loadBalancer("late", "address-after", "200ms")).getIp())
                .startsWith("127.97.");
        assertThat(awaitIngress(loadBalancer("named", "domain", "lb.example")).getHostname())
                .isEqualTo("named.lb.example");
        assertThat(ingress(cluster.client().resource(waiting).get())).isEmpty();
    }

    @Test
    void aBadAnnotationOnALoadBalancerIsNamedInAnEvent() {
        Service service = loadBalancer("bad", "address-after", "soon");

        assertThat(Eventually.value("an event", () -> cluster.events(service), events -> !events.isEmpty()))
                .allMatch(event -> event.contains("address-after must be a time"));
    }

    @Test
    void aClaimIsBoundToAVolumeThatGoesWithIt() {
        PersistentVolumeClaim claim = cluster.create(new PersistentVolumeClaimBuilder()
                .withNewMetadata()
                .withName("data")
                .endMetadata()
                .withNewSpec()
                .withAccessModes("ReadWriteOnce")
                .withStorageClassName("fast")
                .withNewResources()
                .addToRequests("storage", new Quantity("1Gi"))
                .endResources()
                .endSpec()
                .build());
        claim = cluster.await(claim, now -> now.getStatus().getPhase().equals("Bound"));
        var volume =
                cluster.client().persistentVolumes().withName(claim.getSpec().getVolumeName());
        assertThat(volume.get()).isNotNull();

        cluster.client().resource(claim).delete();
        Eventually.holds("the volume to go", () -> volume.get() == null);
    }

    private Service loadBalancer(String name, String annotation, String value) {
        return cluster.create(new ServiceBuilder()
                .withNewMetadata()
                .withName(name)
                .addToAnnotations(TestCluster.SIMULATE + annotation, value)
                .endMetadata()
                .withNewSpec()
                .withType("LoadBalancer")
                .addNewPort()
                .withPort(80)
                .endPort()
                .endSpec()
                .build());
    }

    private LoadBalancerIngress awaitIngress(Service service) {
        return ingress(cluster.await(service, now -> !ingress(now).isEmpty())).get(0);
    }

    private static List<LoadBalancerIngress> ingress(Service service) {
        return service.getStatus().getLoadBalancer().getIngress();
    }
}
