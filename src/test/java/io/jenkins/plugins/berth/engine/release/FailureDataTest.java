package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.UnreachableException;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Execution(ExecutionMode.CONCURRENT)
class FailureDataTest {
    private final Site site = new Site();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            TERMINAL | --force-conflicts
            PIPELINE | forceConflicts: true
            FORM     | "Take fields over from other managers"
            """)
    void aConflictHasItsReasonItsObjectsAndARemedyInTheFacesTerms(Face face, String option) {
        site.deploy("{maps: [a, b]}");
        for (String name : List.of("a", "b")) {
            Site.CLUSTER.patch(
                    new ObjectRef("v1", "ConfigMap", site.namespace, name),
                    Patch.merge(Map.of("data", Map.of("message", "theirs"))),
                    WriteOptions.by("editor"));
        }

        DeploymentException thrown = catchThrowableOfType(
                DeploymentException.class, () -> new Releases(Site.CLUSTER, Events.toLines(line -> {}, face))
                        .upgrade(Shop.CHART, site.request("{maps: [a, b]}").build()));

        assertThat(thrown.failure().reason()).isEqualTo(Failure.Reason.CONFLICT);
        assertThat(thrown.failure().objects())
                .containsExactly("ConfigMap " + site.namespace + "/a", "ConfigMap " + site.namespace + "/b");
        assertThat(thrown.failure().problem()).doesNotContain("--force");
        assertThat(thrown.deployment().cause()).containsOnlyOnce(option).endsWith(option);
    }

    @Test
    void maskingKeepsAFailuresType() {
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(
                        proxy.connection().retryFor(Duration.ZERO).build())) {
            proxy.cut();
            RollbackRequest request = RollbackRequest.toRevision(
                    site.id, 1, options().mask("127.0.0.1").build());

            UnreachableException thrown = catchThrowableOfType(
                    UnreachableException.class, () -> new Releases(cluster, Events.NONE).plan(request));

            assertThat(thrown.failure().reason()).isEqualTo(Failure.Reason.UNREACHABLE);
            assertThat(thrown)
                    .hasMessageContaining("****")
                    .hasMessageNotContaining("127.0.0.1")
                    .hasNoCause();
        }
    }

    @Test
    void aFailureAfterCrdsWereAppliedIsNoRefusal() {
        String group = site.namespace + ".example.org";
        Chart chart = Shop.copy()
                .file("crds/w.yaml", Manifests.definition(group, "a"))
                .load();
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(proxy.connection().build())) {
            proxy.answer(403, 1, call -> call.isWrite() && call.target().contains("/secrets"));

            Deployment failed = Site.failure(() -> new Releases(cluster, Events.NONE)
                    .install(chart, site.request("{}").build()));

            assertThat(failed.outcome()).isEqualTo(Deployment.Outcome.FAILED);
            assertThat(failed.revision()).isNull();
            assertThat(failed.cause()).contains("may have been applied", "widgets." + group);
        }
    }
}
