package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class FailureReportTest {
    private final Site site = new Site();

    @Test
    void oneReplicaWithABrokenImageFailsTheWaitLongBeforeTheTimeout() {
        OperationOptions.Builder waiting = options()
                .waitFor(OperationOptions.Wait.READY)
                .timeout(Duration.ofHours(1))
                .gracePeriod(Duration.ofSeconds(1));
        site.deploy("web: {image: 'web:1'}", waiting);

        Deployment failed = failure(() -> site.deploy("web: {image: 'web:typo', fail: image-pull}", waiting));

        assertThat(failed.outcome()).isEqualTo(Deployment.Outcome.FAILED);
        assertThat(failed.cause()).contains("Deployment " + site.namespace + "/web", "web:typo");
        assertThat(failed.objects())
                .extracting(status -> status.object().name() + " " + status.state())
                .containsExactly("a READY", "web IN_PROGRESS");
        assertThat(failed.diff().text()).contains("+ spec.template.spec.containers[name=web].image: web:typo");
        assertThat(site.statuses()).containsExactly("1 deployed", "2 failed");
    }

    @Test
    void aJobAmongTheObjectsIsAwaitedOnlyOnRequest() {
        Chart chart = ChartFiles.named("shop")
                .template(
                        "job.yaml",
                        """
                apiVersion: batch/v1
                kind: Job
                metadata: {name: import}
                spec:
                  backoffLimit: 0
                  template:
                    metadata: {annotations: {sandbox.berth.jenkins.io/exit-code: "4"}}
                    spec: {restartPolicy: Never, containers: [{name: task, image: task}]}
                """)
                .load();
        site.releases.upgrade(
                chart,
                site.request("{}")
                        .options(options().waitFor(OperationOptions.Wait.READY).build())
                        .build());
        DeployRequest jobs = site.request("{}")
                .options(options().waitFor(OperationOptions.Wait.READY_AND_JOBS).build())
                .build();
        assertThat(failure(() -> site.releases.upgrade(chart, jobs)).cause()).contains("Job", "import", "code 4");
    }

    @Test
    void everyInvalidObjectIsNamedWithItsFileAndEachFieldsReason() {
        Chart chart = ChartFiles.named("shop")
                .template(
                        "one.yaml",
                        "{apiVersion: v1, kind: Service, metadata: {name: one}, spec: {type: Odd, ports: [{port: 99999}]}}")
                .template("two.yaml", "{apiVersion: v1, kind: Service, metadata: {name: two}, spec: {prots: []}}")
                .load();
        assertThat(failure(() -> site.releases.install(chart, site.request("{}").build()))
                        .cause())
                .contains(
                        "shop/templates/one.yaml",
                        "Service " + site.namespace + "/one",
                        "spec.ports[0].port",
                        "spec.type")
                .contains("shop/templates/two.yaml", "prots");
    }

    @Test
    void aRejectedSecretIsRefusedWithoutItsData() {
        Chart chart = ChartFiles.named("shop")
                .template(
                        "s.yaml",
                        "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {pin: 73519046, word: swordfish}}")
                .load();
        Deployment failed =
                failure(() -> site.releases.install(chart, site.request("{}").build()));
        assertThat(failed.cause()).contains("Secret " + site.namespace + "/login", "pin");
        assertThat(failed.toString() + site.log).doesNotContain("73519046", "swordfish");
        assertThat(site.statuses()).isEmpty();
    }

    @Test
    void anObjectWithoutANameIsRefusedWithItsFile() {
        Chart chart = Shop.copy()
                .template("anon.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {generateName: x-}}")
                .load();
        assertThat(failure(() -> site.releases.install(chart, site.request("{}").build()))
                        .cause())
                .contains("anon.yaml", "metadata.name");
        assertThat(site.statuses()).isEmpty();
    }

    @Test
    void aListAndATemplateWithAByteOrderMarkDeployLikeAnyOther() {
        Chart chart = ChartFiles.named("shop")
                .template(
                        "list.yaml",
                        """
                \uFEFFapiVersion: v1
                kind: List
                items:
                  - {apiVersion: v1, kind: ConfigMap, metadata: {name: x}, data: {message: listed}}
                """
                                .replace("\n", "\r\n"))
                .load();
        site.releases.install(chart, site.request("{}").build());
        assertThat(site.messages()).isEqualTo(Map.of("x", "listed"));
        site.uninstall();
        assertThat(site.messages()).isEmpty();
    }

    @Test
    void anUninstallDeletesInReverseOrderCollectsItsErrorsAndCanBeRepeated() {
        site.deploy("{maps: [a, b], password: x, web: {image: web}}");
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(proxy.connection().build())) {
            proxy.answer(
                    403, 2, call -> call.isWrite() && call.target().matches(".*/(deployments/web|configmaps/b)\\b.*"));
            Deployment failed = failure(() -> new Releases(cluster, Events.NONE)
                    .uninstall(UninstallRequest.builder(site.id).build()));

            assertThat(failed.cause())
                    .contains("Deployment " + site.namespace + "/web", "ConfigMap " + site.namespace + "/b");
            assertThat(proxy.writes().stream()
                            .filter(call -> call.method().equals("DELETE"))
                            .map(call -> call.target().replaceAll(".*/(\\w+)/[^/]*$", "$1")))
                    .containsExactly("deployments", "configmaps", "configmaps", "secrets", "leases");
        }
        assertThat(site.messages()).containsOnlyKeys("b");
        site.uninstall();
        assertThat(site.messages()).isEmpty();
        assertThat(site.statuses()).isEmpty();
    }
}
