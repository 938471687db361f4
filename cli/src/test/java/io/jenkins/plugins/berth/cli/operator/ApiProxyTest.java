package io.jenkins.plugins.berth.cli.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.authentication.TokenReviewBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Caches;
import io.jenkins.plugins.berth.cli.operator.internal.cache.Owner;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ResourceKey;
import io.jenkins.plugins.berth.cli.operator.internal.cache.RunGrant;
import io.jenkins.plugins.berth.cli.operator.internal.cache.ServedKinds;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.ApiProxy;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.Listeners;
import io.jenkins.plugins.berth.cli.operator.internal.proxy.ProxyRules;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Automation;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Kind;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiProxyTest {
    private static final Kind WIDGET = Kind.of(Resources.WIDGET_API, "Widget");

    private final Resources resources = Resources.withWidgets();
    private final String namespace = resources.namespace();
    private final KubernetesClient admin = TestCluster.shared().client();
    private final ObjectRef widget = resources.widget("owner", "");
    private final BlockingQueue<ResourceKey> due = new LinkedBlockingQueue<>();
    private final ServedKinds kinds = new ServedKinds(admin);
    private final Caches caches = new Caches(admin, List.of(namespace), due::add, death -> {}, Events.NONE);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Listeners listeners = new Listeners(Instant.now());
    private final ApiProxy proxy = new ApiProxy(listeners, 0, new ProxyRules(admin, kinds, caches, true), threads);
    private final ApiProxy.Pass pass = proxy.admit(grant(Set.of()));
    private final KubernetesClient playbook = clientOf(pass);

    @AfterEach
    void stop() {
        playbook.close();
        listeners.close();
        caches.close();
        threads.shutdownNow();
        resources.close();
    }

    @Test
    void onlyTheTokenOfARunInProgressIsServed() {
        String url = proxy.url() + "/api/v1/namespaces/" + namespace;
        String token = tokenOf(pass);
        assertThat(Http.get(url, token).code()).isEqualTo(200);
        assertThat(Http.get(url, "").code()).isEqualTo(401);
        assertThat(Http.get(url, TestCluster.shared().token()).code()).isEqualTo(401);

        pass.close();

        assertThat(Http.get(url, token).code()).isEqualTo(401);
    }

    @Test
    void whatARunPostsIsOwnedAndStaysSoButWhatItAppliesIsNot() {
        playbook.resource(configMap("posted", "1")).create();
        playbook.resource(configMap("applied", "1")).serverSideApply();
        playbook.resource(configMap("applied", "2")).serverSideApply();
        playbook.resource(configMap("posted", "2")).update();
        playbook.resource(configMap("posted", "3")).forceConflicts().serverSideApply();

        assertThat(ownersOf("posted")).containsExactly("owner");
        assertThat(ownersOf("applied")).isEmpty();
    }

    @Test
    void applyingToAnObjectThatWasThereBeforeDoesNotAdoptIt() {
        admin.resource(configMap("shared", "1")).create();

        ConfigMap applied =
                playbook.resource(configMap("shared", "2")).forceConflicts().serverSideApply();

        assertThat(applied.getData()).containsEntry("n", "2");
        assertThat(ownersOf("shared")).isEmpty();
    }

    @Test
    void whereAReferenceCannotReachThereAreAnnotations() {
        ConfigMap elsewhere = configMap("far", "1");
        elsewhere.getMetadata().setNamespace(TestCluster.shared().newNamespace());
        var clusterWide = new ClusterRoleBuilder()
                .withNewMetadata()
                .withName(namespace)
                .endMetadata()
                .build();

        assertThat(List.of(
                        playbook.resource(elsewhere).create().getMetadata(),
                        playbook.resource(clusterWide).create().getMetadata()))
                .allSatisfy(metadata -> {
                    assertThat(metadata.getOwnerReferences()).isEmpty();
                    assertThat(metadata.getAnnotations())
                            .containsEntry("operator-sdk/primary-resource", namespace + "/owner")
                            .containsEntry("operator-sdk/primary-resource-type", "Widget.tests.berth.jenkins.io");
                });
    }

    @Test
    void aReviewIsAQuestionAndGetsNoOwner() {
        var review = new TokenReviewBuilder()
                .withNewSpec()
                .withToken(TestCluster.shared().token())
                .endSpec()
                .build();

        var answer = playbook.tokenReviews().create(review);

        assertThat(answer.getStatus().getAuthenticated()).isTrue();
        assertThat(answer.getMetadata().getAnnotations()).isEmpty();
    }

    @Test
    void theRefusalOfASecretDoesNotQuoteItsData() {
        resources.create("{apiVersion: v1, kind: Secret, metadata: {name: login}}");
        String patch = "{\"stringData\": {\"password\": \"hunter2\"}, \"type\": 7}";

        assertThatThrownBy(() -> admin.secrets()
                        .inNamespace(namespace)
                        .withName("login")
                        .patch(PatchContext.of(PatchType.JSON_MERGE), patch))
                .hasMessageContaining("hunter2");
        assertThatThrownBy(() -> playbook.secrets()
                        .inNamespace(namespace)
                        .withName("login")
                        .patch(PatchContext.of(PatchType.JSON_MERGE), patch))
                .hasMessageContaining("refused the Secret")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aRequestWithoutABodyKeepsItsMethod() {
        admin.resource(configMap("doomed", "1")).create();

        Http.send("DELETE", proxy.url() + "/api/v1/namespaces/" + namespace + "/configmaps/doomed", tokenOf(pass), "");

        assertThat(admin.resource(configMap("doomed", "")).get()).isNull();
    }

    @Test
    void injectionCanBeTurnedOff() {
        ApiProxy plain = new ApiProxy(listeners, 0, new ProxyRules(admin, kinds, caches, false), threads);
        try (KubernetesClient client = clientOf(plain.admit(grant(Set.of())))) {
            client.resource(configMap("free", "1")).create();
        }

        assertThat(ownersOf("free")).isEmpty();
    }

    @Test
    void watchedKindsAreReadFromTheCacheUntilTheRunWritesToThem() {
        playbook.resource(configMap("kept", "1")).create();
        ApiProxy.Pass next = proxy.admit(grant(Set.of()));
        Eventually.holds("a cached read", () -> isCached(read(next, "/kept")));
        assertThat(isCached(read(next, ""))).isTrue();
        assertThat(read(next, "").body()).contains("\"ConfigMapList\"", "\"kept\"");
        assertThat(isCached(read(next, "?labelSelector=a"))).isFalse();
        assertThat(read(next, "/absent").code()).isEqualTo(404);

        try (KubernetesClient client = clientOf(next)) {
            client.resource(configMap("kept", "2")).update();
        }

        assertThat(isCached(read(next, "/kept"))).isFalse();
        assertThat(isCached(read(next, ""))).isFalse();
        assertThat(read(next, "/kept").body()).contains("\"n\":\"2\"");
    }

    @Test
    void aChangeToADependentMakesItsOwnerDueEvenIfTheRunOnlyReadIt() throws InterruptedException {
        try (KubernetesClient unwatched = clientOf(proxy.admit(grant(Set.of(Kind.of("v1", "ConfigMap")))))) {
            unwatched.resource(configMap("old", "1")).create();
        }
        assertThat(isCached(read(pass, "/old")))
                .as("a blacklisted kind starts no watch")
                .isFalse();

        admin.resource(configMap("old", "1")).delete();

        assertThat(due.poll(2, TimeUnit.MINUTES)).isEqualTo(new ResourceKey(WIDGET, namespace, "owner"));
    }

    @Test
    void aDependentWithTwoOwnersMakesBothDueOnce() throws InterruptedException {
        ObjectRef other = resources.widget("other", "");
        ConfigMap shared = configMap("shared", "1");
        shared.getMetadata()
                .setOwnerReferences(List.of(new OwnerReference(
                        Resources.WIDGET_API,
                        null,
                        null,
                        "Widget",
                        "other",
                        resources.get(other).at("metadata", "uid").string())));
        playbook.resource(shared).create();

        resources.patch(resources.ref("v1", "ConfigMap", "shared"), "data: {state: drifted}");

        assertThat(Arrays.asList(due.poll(2, TimeUnit.MINUTES), due.poll(2, TimeUnit.MINUTES)))
                .containsExactly(
                        new ResourceKey(WIDGET, namespace, "other"), new ResourceKey(WIDGET, namespace, "owner"));
        assertThat(due).isEmpty();
    }

    @Test
    void watchesStreamThroughOverHttpAndOverWebSockets() {
        Query late = Query.of("v1", "ConfigMap").in(namespace).named("late");
        try (Cluster chunked = Cluster.connect(
                        Connection.kubeconfigText(pass.kubeconfig()).build());
                var watch = chunked.watch(late);
                var informer = playbook.configMaps()
                        .inNamespace(namespace)
                        .withName("late")
                        .inform()) {
            admin.resource(configMap("late", "1")).create();

            assertThat(watch.next(Deadline.after(Duration.ofMinutes(2)))).hasSize(1);
            Eventually.holds(
                    "the informer's event", () -> informer.getStore().list().size() == 1);
        }
    }

    @Test
    void goClientsWorkThroughIt(@TempDir Path folder) throws IOException {
        Path kubeconfig = Files.writeString(folder.resolve("kubeconfig"), pass.kubeconfig());
        Files.createDirectories(folder.resolve("chart/templates"));
        Files.writeString(folder.resolve("chart/Chart.yaml"), "{apiVersion: v2, name: one, version: 1.0.0}");
        Files.writeString(
                folder.resolve("chart/templates/one.yaml"), "{apiVersion: v1, kind: ConfigMap, metadata: {name: one}}");

        Program.HELM
                .run("install", "--server-side=false", "one", folder.resolve("chart"), "--kubeconfig", kubeconfig)
                .succeeded();

        assertThat(ownersOf("one")).containsExactly("owner");
    }

    @Test
    void aProxyThatNoLongerListensIsFoundDead() {
        proxy.checkAlive();

        listeners.close();

        assertThatThrownBy(proxy::checkAlive).hasMessageContaining("has died");
    }

    private RunGrant grant(Set<Kind> blacklist) {
        Watch watch = new Watch(
                WIDGET,
                new Automation.Role(Path.of("unused")),
                Map.of(),
                null,
                null,
                Duration.ZERO,
                1,
                blacklist,
                Set.of(Watch.Feature.WATCH_DEPENDENTS));
        Owner owner = new Owner(
                new ResourceKey(WIDGET, namespace, "owner"),
                resources.get(widget).at("metadata", "uid").string());
        return RunGrant.of(watch, kinds.of(WIDGET).orElseThrow(), owner);
    }

    private ConfigMap configMap(String name, String value) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName(name)
                .endMetadata()
                .addToData("n", value)
                .build();
    }

    private List<String> ownersOf(String configMap) {
        return admin.resource(configMap(configMap, "")).get().getMetadata().getOwnerReferences().stream()
                .map(OwnerReference::getName)
                .toList();
    }

    private HttpResponse<String> read(ApiProxy.Pass run, String rest) {
        return Http.get(proxy.url() + "/api/v1/namespaces/" + namespace + "/configmaps" + rest, tokenOf(run));
    }

    private static boolean isCached(HttpResponse<String> answer) {
        return answer.headers().keySet().stream().anyMatch("X-Cache"::equalsIgnoreCase);
    }

    private static String tokenOf(ApiProxy.Pass run) {
        return Config.fromKubeconfig(run.kubeconfig()).getAutoOAuthToken();
    }

    private static KubernetesClient clientOf(ApiProxy.Pass run) {
        return new KubernetesClientBuilder()
                .withConfig(Config.fromKubeconfig(run.kubeconfig()))
                .build();
    }
}
