package io.jenkins.plugins.berth.engine.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class MonTest {
    private static final String A = "rook-ceph-mon-a";

    private final Site site = new Site();

    @Test
    void eachMonitorGetsRooksServiceAndIsRecordedInRooksFormat() {
        MonEndpoints result = site.expose(site.mons("b", "a"));

        String a = site.ipOf(A);
        String b = site.ipOf("rook-ceph-mon-b");
        String monHost = "[v2:" + b + ":3300,v1:" + b + ":6789],[v2:" + a + ":3300,v1:" + a + ":6789]";
        assertThat(result.monHost()).isEqualTo(monHost);
        assertThat(result.cephConf()).isEqualTo("[global]\nmon_host = " + monHost + "\n");
        assertThat(site.service(A).getMetadata().getLabels())
                .isEqualTo(site.service(A).getSpec().getSelector())
                .isEqualTo(Map.of(
                        "app",
                        "rook-ceph-mon",
                        "mon",
                        "a",
                        "ceph_daemon_id",
                        "a",
                        "mon_cluster",
                        site.namespace,
                        "rook_cluster",
                        site.namespace));
        assertThat(register().getData())
                .isEqualTo(Map.of(
                        "data", "a=" + a + ":6789,b=" + b + ":6789", "maxMonId", "1", "mapping", "{\"node\":{}}"));
    }

    @Test
    void portsFollowTheVersionAndOptionsWhileTheIpStays() {
        MonEndpoints old = site.expose(site.mons("a").cephVersion("mimic").port(6790));
        String ip = site.ipOf(A);
        assertThat(old.monHost()).isEqualTo(ip + ":6790");
        assertThat(ports()).containsExactly("tcp-msgr1 6790>6789");

        assertThat(site.expose(site.mons("a").cephVersion("14.2.0").port(6791)).monHost())
                .isEqualTo("[v2:" + ip + ":3300,v1:" + ip + ":6791]");
        assertThat(ports()).containsExactly("tcp-msgr1 6791>6789", "tcp-msgr2 3300>3300");

        assertThat(site.expose(site.mons("a").msgr2Only(true)).monHost()).isEqualTo("[v2:" + ip + ":3300]");
        assertThat(ports()).containsExactly("tcp-msgr2 3300>3300");
        assertThat(register().getData()).containsEntry("data", "a=" + ip + ":3300");
    }

    @Test
    void aSecondRunWritesNothing() {
        site.newOwner("ceph");
        MonRequest.Builder request = site.mons("a", "b").owner("v1/ConfigMap/ceph");
        MonEndpoints first = site.expose(request);

        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared())) {
            assertThat(site.through(proxy.connection().build(), endpoints -> endpoints.expose(request.build()))
                            .mons())
                    .isEqualTo(first.mons());
            assertThat(proxy.writes()).isEmpty();
        }
    }

    @Test
    void servicesWithAnOwnerAreStillBerthsAndGoWithThatOwner() {
        assertThatThrownBy(() -> site.expose(site.mons("a").owner("v1/ConfigMap/ceph")))
                .hasMessageEndingWith("/ceph, does not exist");
        OwnerReference owner = site.newOwner("ceph");
        site.expose(site.mons("a").owner("v1/ConfigMap/ceph"));

        assertThat(site.expose(site.mons("a").port(6790)).monHost()).endsWith(":6790]");
        assertThat(site.service(A).getMetadata().getOwnerReferences()).containsExactly(owner);

        site.client.configMaps().inNamespace(site.namespace).withName("ceph").delete();
        Eventually.holds("the Service to go", () -> site.service(A) == null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"IPv4", "IPv6"})
    void concurrentRunsRecreateADeletedServiceWithItsIp(String family) {
        MonEndpoints first = site.expose(site.mons("a").ipFamily(family));
        site.client.resource(site.service(A)).delete();

        assertThat(Site.together(4, run -> site.expose(site.mons("a")).mons())).containsOnly(first.mons());
        assertThat(site.ipOf(A)).isEqualTo(first.mons().get(0).ip());
    }

    @Test
    void anIpv6MonitorIsInBrackets() {
        MonEndpoint mon = site.expose(site.mons("a").ipFamily("ipv6")).mons().get(0);

        assertThat(mon.ip()).startsWith("fd00:");
        assertThat(mon.endpoint()).isEqualTo("[v2:[" + mon.ip() + "]:3300,v1:[" + mon.ip() + "]:6789]");
        assertThat(register().getData()).containsEntry("data", "a=[" + mon.ip() + "]:6789");
    }

    @Test
    void aRecordedIpThatIsTakenOrOutOfRangeFailsAndMakesNothing() {
        String ip = site.create(Site.serviceOf("web", Map.of(), "http", 80).build())
                .getSpec()
                .getClusterIP();
        site.create(registerOf("b=" + ip + ":6789,c=192.0.2.1:6789").build());

        assertThatThrownBy(() -> site.expose(site.mons("a", "b")))
                .hasMessageStartingWith("cannot give monitor b its IP " + ip + " again")
                .hasMessageContaining("another Service has taken it");
        assertThatThrownBy(() -> site.expose(site.mons("a", "c"))).hasMessageContaining("not in the cluster's range");
        assertThat(site.serviceNames()).containsExactly("web");
    }

    @Test
    void aServiceWithAnotherIpThanTheRecordedOneIsRefused() {
        site.expose(site.mons("a"));
        site.patch(register(), Map.of("data", Map.of("data", "a=192.0.2.1:6789")));

        assertThatThrownBy(() -> site.expose(site.mons("a", "b")))
                .hasMessageStartingWith("monitor a is known by 192.0.2.1");
        assertThat(site.serviceNames()).containsExactly(A);
    }

    @Test
    void whatRookKeepsIsOnlyRead() {
        OwnerReference rook = site.newOwner("rook-ceph");
        var theirs = site.create(Site.serviceOf(A, Map.of("mon", "a"), "tcp-msgr2", 3300)
                .editMetadata()
                .addToOwnerReferences(rook)
                .endMetadata()
                .build());
        String ip = theirs.getSpec().getClusterIP();
        ConfigMap kept = site.create(registerOf("a=" + ip + ":3300,h=192.0.2.7:6789")
                .addToData("mapping", "{\"node\":{\"a\":null,\"h\":{\"Name\":\"n1\",\"Address\":\"192.0.2.7\"}}}")
                .editMetadata()
                .addToOwnerReferences(rook)
                .endMetadata()
                .build());

        MonEndpoints result = site.expose(site.mons("a", "h", "z"));

        assertThat(result.monHost()).isEqualTo("[v2:" + ip + ":3300],[v2:192.0.2.7:3300,v1:192.0.2.7:6789]");
        assertThat(site.expose(site.mons()).mons()).isEqualTo(result.mons());
        assertThatThrownBy(() -> site.expose(site.mons("z"))).hasMessageContaining("has no monitor z: it has a, h");
        assertThat(site.service(A)).isEqualTo(theirs);
        assertThat(register()).isEqualTo(kept);
        assertThat(site.serviceNames()).containsExactly(A);
        assertThat(site.log).anyMatch(line -> line.startsWith("Warning: ConfigMap rook-ceph has no monitor z"));
    }

    @Test
    void withNoIdsTheRecordedMonitorsComeBackWithTheirPorts() {
        assertThatThrownBy(() -> site.expose(site.mons())).hasMessageContaining("records no monitor");
        MonEndpoints made = site.expose(site.mons("a", "b").port(6790));
        site.client.resource(site.service(A)).delete();

        assertThat(site.expose(site.mons()).mons()).isEqualTo(made.mons());
        assertThat(ports()).containsExactly("tcp-msgr1 6790>6789", "tcp-msgr2 3300>3300");
    }

    @ParameterizedTest
    @ValueSource(strings = {"externalMons", "imported", "unreadable owner"})
    void aMonitorOutsideTheClusterKeepsItsAddressAndGetsNoService(String kind) {
        // An address of the Service range shows that the record alone decides.
        String ip = kind.equals("unreadable owner")
                ? "192.0.2.9"
                : site.create(Site.serviceOf("web", Map.of(), "http", 80).build())
                        .getSpec()
                        .getClusterIP();
        ConfigMapBuilder record = registerOf("ceph1=" + ip + ":6789")
                .addToData("mapping", kind.equals("imported") ? "{}" : "{\"node\":{}}")
                .addToData("externalMons", kind.equals("externalMons") ? "ceph1" : "");
        if (!kind.equals("imported")) {
            record.editMetadata()
                    .addToOwnerReferences(site.newOwner("rook-ceph"))
                    .endMetadata();
        }
        ConfigMap before = site.create(record.build());

        assertThat(site.expose(site.mons()).monHost()).isEqualTo("[v2:" + ip + ":3300,v1:" + ip + ":6789]");
        assertThat(site.expose(site.mons("ceph1", "a")).mons()).hasSize(1);
        assertThat(site.serviceNames()).isSubsetOf("web");
        assertThat(register()).isEqualTo(before);
    }

    @Test
    void aServiceLeftByAnOlderRookIsUpdatedInPlace() {
        var old = site.create(Site.serviceOf(A, Map.of("app", "rook-ceph-mon", "mon", "a"), "msgr1", 6790)
                .editSpec()
                .editFirstPort()
                .withNewTargetPort(6789)
                .endPort()
                .endSpec()
                .build());

        site.newOwner("ceph");
        site.expose(site.mons("a").port(6791).owner("v1/ConfigMap/ceph"));

        assertThat(site.expose(site.mons("a")).mons().get(0).ip())
                .isEqualTo(old.getSpec().getClusterIP());
        assertThat(ports()).containsExactly("tcp-msgr1 6789>6789", "tcp-msgr2 3300>3300");
    }

    @Test
    void concurrentRunsForDifferentMonitorsAreAllRecorded() {
        List<String> ids = List.of("a", "b", "c", "d", "aa");

        Site.together(ids.size(), run -> site.expose(site.mons("a", ids.get(run) + "x")));

        assertThat(register().getData().get("data").split(",", -1)).hasSize(6);
        assertThat(register().getData()).containsEntry("maxMonId", "725");
    }

    @Test
    void aRunThatDiesAtAnyWriteIsCompletedByTheNext() {
        for (int write = 1; write <= 2; write++) {
            String id = "m" + write;
            try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared())) {
                proxy.cutAfterWrite(write);
                Connection dying = proxy.connection().retryFor(Duration.ZERO).build();
                assertThatThrownBy(() -> site.through(
                                dying,
                                endpoints -> endpoints.expose(site.mons(id).build())))
                        .isInstanceOf(BerthException.class);
            }
            String ip = site.ipOf("rook-ceph-mon-" + id);

            assertThat(site.expose(site.mons(id)).mons().get(0).ip()).isEqualTo(ip);
            assertThat(register().getData().get("data")).contains(id + "=" + ip + ":6789");
        }
    }

    @Test
    void aRecordEditedByHandIsReadOrItsFaultNamed() {
        String ip = site.expose(site.mons("a")).mons().get(0).ip();

        site.patch(register(), Map.of("data", Map.of("data", " a=" + ip + ":6789,\r\n")));
        assertThat(site.expose(site.mons("a")).mons().get(0).ip()).isEqualTo(ip);

        site.patch(register(), Map.of("data", Map.of("data", "a=" + ip)));
        assertThatThrownBy(() -> site.expose(site.mons("a")))
                .hasMessageEndingWith("key data: \"a=" + ip + "\" is not ID=IP:PORT");
    }

    @Test
    void aDryRunMakesNothingAndInventsNoAddress() {
        MonEndpoints result = site.expose(site.mons("a").dryRun(true));

        assertThat(result.mons()).containsExactly(new MonEndpoint("a", "", ""));
        assertThat(result.cephConf()).isEmpty();
        assertThat(site.serviceNames()).isEmpty();
        assertThat(register()).isNull();
    }

    private static ConfigMapBuilder registerOf(String data) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withName("rook-ceph-mon-endpoints")
                .endMetadata()
                .addToData("data", data);
    }

    private ConfigMap register() {
        return site.client
                .configMaps()
                .inNamespace(site.namespace)
                .withName("rook-ceph-mon-endpoints")
                .get();
    }

    private List<String> ports() {
        return site.service(A).getSpec().getPorts().stream()
                .map(port -> port.getName() + " " + port.getPort() + ">"
                        + port.getTargetPort().getIntVal())
                .toList();
    }
}
