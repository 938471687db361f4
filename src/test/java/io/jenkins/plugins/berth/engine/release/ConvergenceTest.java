package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Manifests.chart;
import static io.jenkins.plugins.berth.engine.release.Manifests.deployment;
import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.cluster.Health;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.OperationOptions.ServerSide;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** After a deploy the cluster has what the chart says, whichever way it is applied. Helm makes each first revision. */
@Execution(ExecutionMode.CONCURRENT)
class ConvergenceTest {
    private static final String AUTOSCALER =
            "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web},"
                    + " spec: {minReplicas: 1, maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web} } }";

    private final Site site = new Site();

    @TempDir
    private Path folder;

    @ParameterizedTest
    @EnumSource(names = {"TRUE", "FALSE"})
    void aKeyDroppedFromStringDataLeavesTheSecret(ServerSide serverSide) {
        install(serverSide, secret("keep: a, first: b, second: c"));
        site.edit(
                "kubectl-edit",
                "{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {keep: eA==, theirs: eA==} }");

        assertThat(site.plan(chart(secret("keep: a, second: c"))).diff().text()).contains("- data.first");
        site.deploy(chart(secret("keep: a, second: c")));
        site.deploy(chart(secret("keep: a")));

        assertThat(site.live("v1", "Secret", "s").at("data").map()).isEqualTo(Map.of("keep", "YQ==", "theirs", "eA=="));
    }

    static Stream<Arguments> switches() {
        String probe = "image: app, readinessProbe: ";
        return Stream.of(ServerSide.TRUE, ServerSide.FALSE)
                .flatMap(
                        serverSide -> Stream.of(
                                Arguments.of(
                                        serverSide,
                                        deployment("", "image: app"),
                                        deployment("strategy: {type: Recreate}", "image: app")),
                                Arguments.of(
                                        serverSide,
                                        deployment(
                                                "strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 2} }",
                                                "image: app"),
                                        deployment("strategy: {type: Recreate}", "image: app")),
                                Arguments.of(
                                        serverSide,
                                        deployment("", probe + "{tcpSocket: {port: 80} }"),
                                        deployment("", probe + "{exec: {command: [check]} }")),
                                Arguments.of(
                                        serverSide,
                                        deployment("", "image: app, env: [{name: A, value: b}]"),
                                        deployment(
                                                "",
                                                "image: app, env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name} } }]"))));
    }

    @ParameterizedTest
    @MethodSource("switches")
    void aFieldDisplacesOneThatExcludesItWhoeverSetThat(ServerSide serverSide, String theirs, String next) {
        install(serverSide, deployment("", "image: app"));
        site.edit("kubectl-edit", theirs);

        ReleasePlan plan = site.plan(chart(next));

        assertThat(site.deploy(chart(next)).diff()).isEqualTo(plan.diff());
        assertThat(site.releases.drift(site.id).text()).isEmpty();
        assertThat(site.plan(chart(next)).diff().text()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"TRUE", "FALSE"})
    void replicasPassToAnAutoscalerAsTheyAreAndComeBack(ServerSide serverSide) {
        install(serverSide, deployment("replicas: 3", "image: app"));
        Chart autoscaled = chart(deployment("", "image: app"), AUTOSCALER);

        assertThat(site.plan(autoscaled).diff().text()).doesNotContain("spec.replicas");
        site.deploy(autoscaled);
        site.deploy(autoscaled);
        assertThat(replicas()).isEqualTo(3);

        // The sandbox runs no autoscaler, so this is the request that one would send.
        Site.CLIENT.raw(
                "/apis/apps/v1/namespaces/" + site.namespace
                        + "/deployments/web/scale?fieldManager=kube-controller-manager",
                "PUT",
                Map.of(
                        "apiVersion",
                        "autoscaling/v1",
                        "kind",
                        "Scale",
                        "metadata",
                        Map.of("name", "web", "namespace", site.namespace),
                        "spec",
                        Map.of("replicas", 4)));
        assertThat(replicas()).isEqualTo(4);
        assertThat(site.releases.drift(site.id).text()).isEmpty();
        site.deploy(chart(deployment("replicas: 2", "image: app")));
        assertThat(replicas()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"TRUE", "FALSE"})
    void aBlankThatAControllerFilledIsNeitherAConflictNorDrift(ServerSide serverSide) {
        String webhook =
                """
                {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: %s},
                 webhooks: [{name: a.example.org, sideEffects: None, admissionReviewVersions: [v1], timeoutSeconds: 5,
                 clientConfig: {url: 'https://127.0.0.1:1', caBundle: ''} }]}"""
                        .formatted(site.namespace);
        install(serverSide, webhook);
        ObjectRef ref =
                new ObjectRef("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "", site.namespace);
        Site.CLUSTER.patch(
                ref,
                Patch.json(List.of(Map.of("op", "add", "path", "/webhooks/0/clientConfig/caBundle", "value", "eA=="))),
                WriteOptions.by("certgen"));

        assertThat(site.releases.drift(site.id).text()).isEmpty();
        site.deploy(chart(webhook.replace("timeoutSeconds: 5", "timeoutSeconds: 6")));

        Tree hook =
                Tree.of(Site.CLUSTER.get(ref).orElseThrow(), "webhooks").items().get(0);
        assertThat(hook.at("clientConfig", "caBundle").string()).isEqualTo("eA==");
        assertThat(hook.at("timeoutSeconds").number(0)).isEqualTo(6);
        site.uninstall();
    }

    @Test
    void rollingBackAStatefulSetReplacesThePodThatNeverBecameReady() {
        String set = deployment("serviceName: db", "image: db").replace("Deployment", "StatefulSet");
        String broken = set.replace(
                "metadata: {labels", "metadata: {annotations: {sandbox.berth.jenkins.io/fail: crash-loop}, labels");
        OperationOptions waiting = options()
                .waitFor(OperationOptions.Wait.READY)
                .gracePeriod(Duration.ofSeconds(1))
                .build();
        site.releases.upgrade(chart(set), site.request("{}").options(waiting).build());

        Deployment failed = failure(() -> site.releases.upgrade(
                chart(broken),
                site.request("{}").options(waiting).rollbackOnFailure(true).build()));

        assertThat(failed.outcome()).as(failed.cause()).isEqualTo(Deployment.Outcome.ROLLED_BACK);
        assertThat(Health.of(site.live("v1", "Pod", "web-0").map()).isReady()).isTrue();
    }

    private void install(ServerSide serverSide, String manifest) {
        site.helm(
                        "install",
                        "shop",
                        Manifests.files(manifest).writeIn(folder),
                        "--server-side=" + (serverSide == ServerSide.TRUE))
                .succeeded();
    }

    private long replicas() {
        return site.live("apps/v1", "Deployment", "web").at("spec", "replicas").number(0);
    }

    private static String secret(String texts) {
        return "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {" + texts + "} }";
    }
}
