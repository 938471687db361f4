package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Manifests.chart;
import static io.jenkins.plugins.berth.engine.release.Manifests.configMap;
import static io.jenkins.plugins.berth.engine.release.Manifests.deployment;
import static io.jenkins.plugins.berth.engine.release.Manifests.hookJob;
import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the server is going to refuse is refused before the first change, and nothing else is. */
@Execution(ExecutionMode.CONCURRENT)
class PreflightTest {
    private static final String TASK = "containers: [{name: j, image: j}]";
    private static final String MIGRATION = hookJob("migrate", "pre-upgrade", TASK);

    private final Site site = new Site();

    static Stream<Arguments> refusals() {
        String web = deployment("", "image: 'app:1'");
        return Stream.of(
                Arguments.of(deployment("", "image: 'app:2'"), "conflict with \"kubectl-set\""),
                Arguments.of(deployment("replicas: -1", "image: hotfix"), "spec.replicas"),
                Arguments.of(deployment("replcias: 1", "image: hotfix"), "replcias"),
                Arguments.of(
                        web.replace("app: web", "app: other").replace("app:1", "hotfix"),
                        "spec.selector.matchLabels.app"),
                Arguments.of(configMap("far, namespace: no-such-namespace", "a: b"), "\"no-such-namespace\" not found"),
                Arguments.of(hookJob("After_", "post-upgrade", TASK), "After_"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void noHookRunsAndNoObjectChanges(String manifest, String cause) {
        site.deploy(chart(configMap("a", "message: one"), deployment("", "image: 'app:1'")));
        Site.CLUSTER.patch(
                site.ref("apps/v1", "Deployment", "web"),
                Patch.json(List.of(
                        Map.of("op", "replace", "path", "/spec/template/spec/containers/0/image", "value", "hotfix"))),
                WriteOptions.by("kubectl-set"));
        Chart next = chart(configMap("a", "message: two"), MIGRATION, manifest);

        Deployment refused = failure(() -> site.deploy(next));

        assertThat(refused.outcome()).isEqualTo(Deployment.Outcome.REFUSED);
        assertThat(refused.cause()).contains(cause);
        assertThatThrownBy(() -> site.plan(next)).hasMessage(refused.cause());
        assertThat(site.job("migrate")).isNull();
        assertThat(site.messages()).isEqualTo(Map.of("a", "one"));
        assertThat(site.statuses()).containsExactly("1 deployed");
    }

    @Test
    void whatEarlierObjectsAndHooksMakePossibleIsNotRefused() {
        String other = TestCluster.uniqueName();
        site.deploy(chart(
                "{apiVersion: v1, kind: Namespace, metadata: {name: " + other + "} }",
                configMap("far, namespace: " + other, "a: b"),
                "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 1, metadata: {name: " + other
                        + ", annotations: {helm.sh/hook: pre-install} } }",
                "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {priorityClassName: " + other + ", " + TASK
                        + "} }"));

        assertThat(site.live("v1", "Pod", "p").exists()).isTrue();
    }

    @Test
    void anImmutableFieldIsLeftToAHookThatMayDeleteTheObject() {
        site.deploy(
                chart(
                        deployment("", "image: app"),
                        "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: r}, rules: [{apiGroups: [apps], resources: [deployments], verbs: [delete]}]}",
                        "{apiVersion: v1, kind: ServiceAccount, metadata: {name: helper} }",
                        "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: r}, roleRef: {kind: Role, name: r}, subjects: [{kind: ServiceAccount, name: helper}]}"));
        String hook = hookJob("clear", "pre-upgrade", "serviceAccountName: helper, " + TASK)
                .replace(
                        "template: {",
                        "template: {metadata: {annotations: {sandbox.berth.jenkins.io/run-time: forever} }, ");
        Chart next = chart(deployment("", "image: app").replace("app: web", "app: other"), hook);
        Eventually.holds(
                "the binding to count",
                () -> catchThrowableOfType(BerthException.class, () -> site.plan(next)) == null);

        Background<Deployment> upgrade = new Background<>(() -> site.deploy(next));
        site.awaitRunning("clear");
        Site.CLUSTER.delete(new ObjectRef("apps/v1", "Deployment", site.namespace, "web"));
        site.finish("clear");

        assertThat(upgrade.result().outcome()).isEqualTo(Deployment.Outcome.SUCCEEDED);
    }

    @Test
    void aChangedJobIsRefusedByItsFieldsAndNotQuoted() {
        String job =
                "{apiVersion: batch/v1, kind: Job, metadata: {name: seed}, spec: {template: {spec: {restartPolicy: Never,"
                        + " containers: [{name: j, image: 'j:1', env: [{name: PW, value: made-up}]}]} } } }";
        site.deploy(chart(job));

        DeploymentException refused =
                catchThrowableOfType(DeploymentException.class, () -> site.deploy(chart(job.replace("j:1", "j:2"))));

        assertThat(refused.failure().reason()).isEqualTo(Failure.Reason.IMMUTABLE);
        assertThat(refused)
                .hasMessage(
                        "shop/templates/all.yaml: Job " + site.namespace + "/seed exists, and these of its fields are"
                                + " immutable: spec.template.spec.containers[name=j].image; make it a hook, give it a new name whenever it changes, or delete it first");
    }

    @Test
    void ofAStatefulSetOnlyTheImmutableFieldsAreNamed() {
        String set = deployment("serviceName: one", "image: 'db:1'").replace("Deployment", "StatefulSet");
        site.deploy(chart(set));

        assertThat(failure(() -> site.deploy(chart(set.replace("one", "two").replace("db:1", "db:2"))))
                        .cause())
                .contains("immutable: spec.serviceName; ", "orphan its pods");
    }

    @Test
    void aPlanNeedsItsNamespaceAsTheDeployDoes() {
        Site absent = new Site(TestCluster.uniqueName());
        DeployRequest creating = absent.request("{}").createNamespace(true).build();
        Chart invalid = chart(configMap("Bad_", "a: b"));

        assertThatThrownBy(() -> absent.plan(Shop.CHART))
                .hasMessage(failure(() -> absent.deploy("{}")).cause());
        assertThatThrownBy(() -> absent.releases.plan(invalid, creating))
                .hasMessage(failure(() -> absent.releases.upgrade(invalid, creating))
                        .cause())
                .hasMessageContaining("ConfigMap " + absent.namespace + "/Bad_");
        assertThat(Site.CLUSTER.get(new ObjectRef("v1", "Namespace", "", absent.namespace)))
                .isEmpty();

        String token = absent.releases.plan(Shop.CHART, creating).token();
        absent.deploy(
                creating.toBuilder().options(Site.options().planToken(token).build()));
        assertThat(absent.statuses()).containsExactly("1 deployed");
    }
}
