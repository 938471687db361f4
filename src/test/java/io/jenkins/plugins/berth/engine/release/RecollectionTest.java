package io.jenkins.plugins.berth.engine.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.engine.release.internal.Recollection;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A deploy that follows its plan, as a set's member does. */
class RecollectionTest {
    private static final TestCluster SANDBOX = TestCluster.shared();

    private final ReleaseId release = new ReleaseId(SANDBOX.newNamespace(), "a");
    private final FaultyProxy proxy = FaultyProxy.to(SANDBOX);
    private final Cluster cluster = Cluster.connect(proxy.connection().build());
    private final Recollection recollection = new Recollection(Duration.ofHours(1));
    private final Releases releases = new Releases(cluster, Events.NONE).recalling(recollection);
    private Chart chart;

    @BeforeEach
    void install(@TempDir Path folder) {
        chart = Chart.load(ChartFiles.named("a")
                .template(
                        "a.yaml",
                        "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {v: v{{ .Values.v }} }}")
                .writeIn(folder.resolve("a")));
        new Releases(cluster, Events.NONE).upgrade(chart, request("1"));
    }

    @AfterEach
    void disconnect() {
        cluster.close();
        proxy.close();
    }

    @Test
    void asksNothingAgainThatHasNotChanged() {
        ReleasePlan plan = releases.plan(chart, request("2"));
        int planned = proxy.calls().size();

        Deployment done = releases.upgrade(chart, request("2"));

        assertThat(done.diff()).isEqualTo(plan.diff());
        assertThat(proxy.calls().stream().skip(planned))
                .extracting(call -> call.method() + " " + call.target())
                .noneMatch(call -> call.contains("/configmaps/a?dryRun") || call.matches("GET .*/secrets/.*"));
    }

    @Test
    void anObjectThatStaysIsWrittenOnlyIfItHasGoneSinceThePlan() {
        releases.plan(chart, request("1"));
        int planned = proxy.calls().size();
        releases.upgrade(chart, request("1"));

        assertThat(proxy.calls().stream().skip(planned))
                .noneMatch(call -> call.isWrite() && call.target().contains("/configmaps/a"));

        ObjectRef object = new ObjectRef("v1", "ConfigMap", release.namespace(), "a");
        releases.plan(chart, request("1"));
        cluster.delete(object, DeleteOptions.BACKGROUND);
        releases.upgrade(chart, request("1"));

        assertThat(cluster.get(object)).isPresent();
    }

    @Test
    void aRevisionMadeSinceThePlanIsSeen() {
        recollection.atOneMoment(() -> releases.plan(chart, request("2")));
        new Releases(cluster, Events.NONE).upgrade(chart, request("3"));

        assertThat(releases.upgrade(chart, request("2")).revision().number()).isEqualTo(3);
    }

    @Test
    void anEditInBetweenIsStillRefusedBeforeAnyChange() {
        releases.plan(chart, request("2"));
        cluster.patch(
                new ObjectRef("v1", "ConfigMap", release.namespace(), "a"),
                Patch.merge(Map.of("data", Map.of("v", "edited"))),
                WriteOptions.by("kubectl-edit"));

        assertThatThrownBy(() -> releases.upgrade(chart, request("2"))).hasMessageContaining("kubectl-edit");
        assertThat(releases.history(release, 0)).hasSize(1);
    }

    private DeployRequest request(String value) {
        return DeployRequest.builder(release)
                .installIfMissing(true)
                .values(Map.of("v", value))
                .build();
    }
}
