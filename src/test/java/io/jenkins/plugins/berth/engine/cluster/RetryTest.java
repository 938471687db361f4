package io.jenkins.plugins.berth.engine.cluster;

import static io.jenkins.plugins.berth.engine.cluster.Samples.ADMIN;
import static io.jenkins.plugins.berth.engine.cluster.Samples.SANDBOX;
import static io.jenkins.plugins.berth.engine.cluster.Samples.configMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.FaultyProxy.Call;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class RetryTest {
    private static final String NAMESPACE = SANDBOX.newNamespace();

    private final FaultyProxy proxy = FaultyProxy.to(SANDBOX);
    private final Cluster cluster =
            Cluster.connect(proxy.connection().retryFor(Duration.ofMinutes(2)).build());
    private final String name = TestCluster.uniqueName();
    private final Map<String, Object> object = configMap(NAMESPACE, name, "a: b");
    private final ObjectRef ref = ObjectRef.of(object);

    @AfterEach
    void disconnect() {
        cluster.close();
        proxy.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {429, 500, 502, 503, 504})
    void aBusyServerIsAskedAgain(int status) {
        proxy.answer(status, 2, Call::isWrite);

        cluster.create(object);

        assertThat(proxy.writes()).hasSize(3);
        assertThat(ADMIN.get(ref)).isPresent();
    }

    @Test
    void aQuotasConflictIsRetriedButNoOther() {
        String conflict = "{\"reason\":\"Conflict\",\"message\":\"Operation cannot be fulfilled on KIND \\\"q\\\"\"}";
        proxy.answer(409, conflict.replace("KIND", "resourcequotas"), 2, Call::isWrite);
        proxy.answer(409, conflict.replace("KIND", "configmaps"), 1, Call::isWrite);

        assertThatThrownBy(() -> cluster.apply(object)).hasMessageContaining("on configmaps");

        assertThat(proxy.writes()).hasSize(3);
    }

    @Test
    void aStalledRequestIsSentAgainAndEndsWithTheUsersTimeout() {
        proxy.stall(100, Call::isWrite);

        assertThatThrownBy(() -> cluster.withTimeout(Duration.ofSeconds(10)).apply(object))
                .isInstanceOf(UnreachableException.class)
                .hasMessageMatching(".*: no answer within \\ds");

        assertThat(proxy.writes()).hasSize(2);
    }

    @Test
    void aRefusalIsNotRepeated() {
        assertThatThrownBy(() -> cluster.apply(configMap(NAMESPACE, name, "a: 1")))
                .hasMessageContaining(".data.a: expected string");
        assertThat(proxy.writes()).hasSize(1);
    }

    @Test
    void writesWhoseAnswersAreLostStillSucceed() {
        proxy.loseAnswer(1, call -> call.method().equals("POST"));
        proxy.loseAnswer(1, call -> call.method().equals("PUT"));
        proxy.loseAnswer(1, call -> call.method().equals("DELETE"));

        Map<String, Object> created = cluster.create(object);
        created.put("data", Map.of("c", "d"));

        assertThat(cluster.update(created)).containsEntry("data", Map.of("c", "d"));
        assertThat(cluster.delete(ref)).isTrue();
        assertThat(proxy.writes()).hasSize(6);
    }

    @Test
    void anothersObjectIsNotMistakenForOurLostWrite() {
        ADMIN.create(configMap(NAMESPACE, name, "a: theirs"));
        proxy.drop(1, Call::isWrite);

        assertThatThrownBy(() -> cluster.create(object)).hasMessageContaining("already exists");
    }

    @Test
    void anUpdateThatRemovesAFieldIsNotTakenAsDoneWhileTheFieldRemains() {
        Map<String, Object> stale = ADMIN.create(configMap(NAMESPACE, name, "a: b, c: d"));
        ADMIN.patch(ref, Patch.merge(Map.of("data", Map.of("e", "f"))));
        stale.put("data", Map.of("a", "b"));
        proxy.drop(1, Call::isWrite);

        assertThatThrownBy(() -> cluster.update(stale)).hasMessageContaining("the object has been modified");
    }

    @Test
    void anObjectWithAGeneratedNameIsNotCreatedTwice() {
        object.put("metadata", Map.of("namespace", NAMESPACE, "generateName", name));
        proxy.loseAnswer(1, Call::isWrite);

        assertThatThrownBy(() -> cluster.create(object)).isInstanceOf(UnreachableException.class);
        assertThat(proxy.writes()).hasSize(1);
    }

    @Test
    void theFenceIsAskedBeforeEveryAttempt() {
        proxy.answer(503, 5, Call::isWrite);
        Cluster fenced = cluster.fenced(() -> {
            if (proxy.writes().size() == 2) {
                throw new BerthException("fenced off");
            }
        });

        assertThatThrownBy(() -> fenced.apply(object)).hasMessage("fenced off");
        assertThat(fenced.get(ref)).isEmpty();
    }

    @Test
    void anOutagePastTheDeadlineIsOneMessage() {
        proxy.cutAfterWrite(1);

        assertThatThrownBy(() ->
                        cluster.retryingUntil(Deadline.after(Duration.ZERO)).apply(object))
                .hasMessageStartingWith("cannot reach the cluster at " + proxy.server() + ": the connection was lost");
        assertThat(ADMIN.get(ref)).isPresent();
    }

    @Test
    void anInterruptEndsARequestThatHangs() {
        proxy.pauseBeforeWrite(1);
        var running = Samples.start(() -> cluster.apply(object));
        Eventually.holds("the write", proxy::isPaused);

        running.thread().interrupt();

        assertThatThrownBy(running::join).hasCauseInstanceOf(CancelledException.class);
    }

    @Test
    void aListGoesOnPageByPageAndStartsOverIfItsPagesExpire() {
        String first = "{\"metadata\":{\"continue\":\"next\"},\"items\":[{\"metadata\":{\"name\":\"a\"}}]}";
        proxy.answer(200, first, 2, call -> !call.target().contains("continue=next"));
        proxy.answer(410, 1, call -> true);
        proxy.answer(200, "{\"items\":[{\"metadata\":{\"name\":\"b\"}}]}", 1, call -> true);

        assertThat(Samples.names(cluster.list(Query.of("v1", "ConfigMap").in(NAMESPACE))))
                .containsExactly("a", "b");
    }

    @Test
    void aServerThatIsNotKubernetesIsNamed() {
        proxy.answer(200, "<html>Welcome</html>", 1, call -> true);

        assertThatThrownBy(() -> cluster.get(ref)).hasMessageEndingWith("does not answer like a Kubernetes API server");
    }

    @Test
    void discoveryWorksWithoutAggregationAndPastABrokenGroup() {
        String groups =
                "{\"groups\":[{\"versions\":[{\"groupVersion\":\"batch/v1\"},{\"groupVersion\":\"apps/v1\"}]}]}";
        proxy.answer(200, "{\"versions\":[\"v1\"]}", 1, call -> call.target().equals("/api"));
        proxy.answer(200, groups, 1, call -> call.target().equals("/apis"));
        proxy.answer(503, 100, call -> call.target().equals("/apis/batch/v1"));

        assertThat(cluster.discovery().resources())
                .extracting(ApiResource::kind)
                .contains("Pod", "Deployment")
                .doesNotContain("Job", "Scale");
    }
}
