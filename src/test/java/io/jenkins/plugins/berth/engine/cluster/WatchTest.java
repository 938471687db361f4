package io.jenkins.plugins.berth.engine.cluster;

import static io.jenkins.plugins.berth.engine.cluster.Samples.ADMIN;
import static io.jenkins.plugins.berth.engine.cluster.Samples.SANDBOX;
import static io.jenkins.plugins.berth.engine.cluster.Samples.configMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.FaultyProxy.Call;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class WatchTest {
    private final String namespace = SANDBOX.newNamespace();
    private final FaultyProxy proxy = FaultyProxy.to(SANDBOX);
    private final Cluster cluster =
            Cluster.connect(proxy.connection().retryFor(Duration.ofMinutes(2)).build());
    private final Query query = Query.of("v1", "ConfigMap").in(namespace).where("metadata.name!=kube-root-ca.crt");

    @AfterEach
    void disconnect() {
        cluster.close();
        proxy.close();
    }

    @Test
    void nothingIsMissedOrRepeatedWhenTheConnectionDrops() {
        try (Watch watch = cluster.watch(query)) {
            ADMIN.apply(configMap(namespace, "a", ""));
            assertThat(changes(watch, 1)).containsExactly("ADDED a");

            proxy.cut();
            ADMIN.apply(configMap(namespace, "a", "x: z"));
            ADMIN.delete(ObjectRef.of(ADMIN.apply(configMap(namespace, "b", ""))));
            proxy.restore();

            assertThat(changes(watch, 3)).containsExactly("MODIFIED a", "ADDED b", "DELETED b");
            assertThat(Samples.names(watch.objects(query))).containsExactly("a");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 410})
    void anExpiredWatchCatchesUpByListing(int status) {
        Stream.of("changed", "gone", "replaced", "same").forEach(name -> ADMIN.apply(configMap(namespace, name, "")));
        proxy.answer(status, "{\"type\":\"ERROR\",\"object\":{\"code\":410}}\n", 1, Call::isWatch);
        try (Watch watch = cluster.watch(query)) {
            ADMIN.apply(configMap(namespace, "changed", "x: z"));
            Stream.of("gone", "replaced").forEach(name -> ADMIN.delete(ObjectRef.of(configMap(namespace, name, ""))));
            ADMIN.apply(configMap(namespace, "replaced", ""));

            assertThat(changes(watch, 4))
                    .containsExactly("DELETED gone", "DELETED replaced", "MODIFIED changed", "ADDED replaced");
        }
    }

    @Test
    void aWaitEndsWithItsAnswerOrEmptyAtTheDeadline() {
        assertThat(cluster.await(query, Deadline.after(Duration.ofMillis(50)), all -> all.stream()
                        .findAny()))
                .isEmpty();

        var waiting = Samples.start(() ->
                cluster.await(query, Samples.generous(), all -> all.stream().findAny()));
        ADMIN.apply(configMap(namespace, "a", "x: z"));

        assertThat(waiting.join().orElseThrow()).containsEntry("data", Map.of("x", "z"));
    }

    @Test
    void aSilentWatchIsNoticed() {
        proxy.mute(1, Call::isWatch);
        try (Watch watch = cluster.watch(query)) {
            ADMIN.apply(configMap(namespace, "a", ""));

            assertThat(changes(watch, 1)).containsExactly("ADDED a");
        }
    }

    @Test
    void theStateIsReadOnceMoreBeforeATimeout() {
        proxy.mute(100, Call::isWatch);
        try (Watch watch = cluster.watch(query)) {
            ADMIN.apply(configMap(namespace, "a", ""));

            assertThat(watch.nextBeforeTimeout(Deadline.after(Duration.ofMillis(50))))
                    .hasSize(1);
            assertThat(Samples.names(watch.objects(query))).containsExactly("a");
        }
    }

    @Test
    void anInterruptEndsAWait() {
        var waiting = Samples.start(
                () -> cluster.await(query, Deadline.never(), all -> all.stream().findAny()));
        Eventually.holds("the watch", () -> proxy.calls().stream().anyMatch(Call::isWatch));

        waiting.thread().interrupt();

        assertThatThrownBy(waiting::join).hasCauseInstanceOf(CancelledException.class);
    }

    @Test
    void aRefusedWatchFailsTheWait() {
        proxy.answer(403, 1, Call::isWatch);

        assertThatThrownBy(() -> cluster.await(
                        query, Samples.generous(), all -> all.stream().findAny()))
                .hasMessageStartingWith("cannot watch ConfigMap objects in namespace " + namespace + ": denied");
    }

    private static List<String> changes(Watch watch, int count) {
        List<String> seen = new ArrayList<>();
        Deadline deadline = Samples.generous();
        while (seen.size() < count && !deadline.hasPassed()) {
            watch.next(deadline)
                    .forEach(change -> seen.add(
                            change.type() + " " + ObjectRef.of(change.object()).name()));
        }
        return seen;
    }
}
