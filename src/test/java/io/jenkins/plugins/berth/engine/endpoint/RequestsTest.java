package io.jenkins.plugins.berth.engine.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.mongodb.ConnectionString;
import io.jenkins.plugins.berth.engine.BerthException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RequestsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            13 | 13
            v18.2.4 | 18
            0.94.10 | 0
            Nautilus | 14
            tentacle | 20
            ceph version 12.2.13 (584a20eb0237c657dc0567da126be145106aa47e) luminous (stable) | 12
            ceph version 19.3.0-6-gabcdef (abcdef) squid (dev) | 19
            ceph version Development (no_version) reef (dev) | 18
            """)
    void aCephVersionIsANumberANameOrTheProgramsOutput(String text, int major) {
        assertThat(CephVersion.parse(text + "\r\n").major()).isEqualTo(major);
    }

    static Stream<Arguments> badReplsets() {
        return Stream.of(
                arguments(ReplsetRequest.of("c".repeat(60), "rs0"), "has 64 characters; Kubernetes allows 63"),
                arguments(
                        ReplsetRequest.of("c".repeat(57), "rs0")
                                .type("NodePort")
                                .members(11),
                        "-rs0-10\" has 64"),
                arguments(ReplsetRequest.of("Orders", "rs0"), "the cluster's name must be lower-case"),
                arguments(replset().type("Ingress"), "one of ClusterIP, NodePort, LoadBalancer, not \"Ingress\""),
                arguments(replset().port(0), "the port must be from 1 to 65535"),
                arguments(replset().members(0), "at least 1"),
                arguments(replset().dnsSuffix("svc/?x"), "DNS suffix"),
                arguments(replset().selector(Map.of("app", "a,b!=c")), "the selector takes labels"),
                arguments(replset().trafficPolicy("Local"), "a traffic policy needs the type"),
                arguments(replset().type("ClusterIP").nodePort("a-0", 30000), "node ports need the type"),
                arguments(replset().type("NodePort").nodePort("a-0", 30000).nodePort("a-1", 30000), "same node port"),
                arguments(
                        replset().type("NodePort").sourceRanges(List.of("10.0.0.0/8")), "need the type LoadBalancer"));
    }

    @ParameterizedTest
    @MethodSource("badReplsets")
    void aBadReplicaSetIsRefusedWithoutACluster(ReplsetRequest.Builder request, String cause) {
        assertThatThrownBy(request::build).isInstanceOf(BerthException.class).hasMessageContaining(cause);
    }

    static Stream<Arguments> badMons() {
        return Stream.of(
                arguments(mons("a", "m".repeat(50)), "has 64 characters"),
                arguments(mons("a", "a"), "monitor a is named twice"),
                arguments(mons("a=b"), "a monitor's ID must be"),
                arguments(mons("a").cephVersion("latest"), "not \"latest\""),
                arguments(mons("a").cephVersion("13").msgr2Only(true), "msgr2 needs Ceph 14"),
                arguments(mons("a").port(3300), "is msgr2's"),
                arguments(mons("a").owner("rook-ceph"), "APIVERSION/KIND/NAME"));
    }

    @ParameterizedTest
    @MethodSource("badMons")
    void badMonitorsAreRefusedWithoutACluster(MonRequest.Builder request, String cause) {
        assertThatThrownBy(request::build).isInstanceOf(BerthException.class).hasMessageContaining(cause);
    }

    @Test
    void theDriverReadsAnyLoginBackFromTheUri() {
        ReplsetEndpoint endpoint = new ReplsetEndpoint("db", "rs0", List.of("[::1]:27017", "b:27018"), List.of());
        int[] alphabet = "a:/?#[]@%+ &=,*\"'$é😀\n".codePoints().toArray();
        Random random = new Random(7);
        for (int round = 0; round < 200; round++) {
            String text = new String(
                    random.ints(6, 0, alphabet.length)
                            .map(index -> alphabet[index])
                            .toArray(),
                    0,
                    6);

            ConnectionString parsed = new ConnectionString(endpoint.uri(text, text));

            assertThat(parsed.getUsername()).isEqualTo(text);
            assertThat(new String(parsed.getPassword())).isEqualTo(text);
            assertThat(parsed.getHosts()).containsExactlyInAnyOrderElementsOf(endpoint.members());
        }
    }

    @Test
    void aKeyThatIsNoKeyIsRefusedWithoutBeingShown() {
        assertThatThrownBy(() -> new CephKeyring("admin", "hunter2\n[mon.]")).hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> new CephKeyring("a]\n[b", "A".repeat(40))).hasMessageContaining("Ceph user");
    }

    private static ReplsetRequest.Builder replset() {
        return ReplsetRequest.of("orders", "rs0");
    }

    private static MonRequest.Builder mons(String... ids) {
        return MonRequest.of(List.of(ids));
    }
}
