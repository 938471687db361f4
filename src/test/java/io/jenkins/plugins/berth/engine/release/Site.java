package io.jenkins.plugins.berth.engine.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Leases;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A fresh namespace for a release named shop, and ways to look at it that do not go through the code under test. */
final class Site {
    static final Cluster CLUSTER = Cluster.connect(TestCluster.shared().connection());
    static final KubernetesClient CLIENT = TestCluster.shared().client();

    final String namespace;
    final ReleaseId id;
    final List<String> log = new CopyOnWriteArrayList<>();
    final Events events = Events.toLines(log::add);
    final Releases releases = new Releases(CLUSTER, events);

    Site() {
        this(TestCluster.shared().newNamespace());
    }

    Site(String namespace) {
        this.namespace = namespace;
        this.id = new ReleaseId(namespace, "shop");
    }

    static OperationOptions.Builder options() {
        return OperationOptions.builder().timeout(Duration.ofMinutes(2)).lockTimeout(Duration.ofMinutes(3));
    }

    /** {@code upgrade --install} with these values. */
    DeployRequest.Builder request(String values) {
        return DeployRequest.builder(id)
                .values(Yaml.readValues(values, "values"))
                .installIfMissing(true)
                .options(options().build());
    }

    Deployment deploy(String values) {
        return deploy(request(values));
    }

    Deployment deploy(String values, OperationOptions.Builder options) {
        return deploy(request(values).options(options.build()));
    }

    Deployment deploy(DeployRequest.Builder request) {
        return releases.upgrade(Shop.CHART, request.build());
    }

    Deployment deploy(Chart chart) {
        return releases.upgrade(chart, request("{}").build());
    }

    ReleasePlan plan(Chart chart) {
        return releases.plan(chart, request("{}").build());
    }

    ObjectRef ref(String apiVersion, String kind, String name) {
        return new ObjectRef(apiVersion, kind, namespace, name);
    }

    Tree live(String apiVersion, String kind, String name) {
        return new Tree(CLUSTER.get(ref(apiVersion, kind, name)).orElse(null));
    }

    Map<String, Object> create(String manager, String manifest) {
        return CLUSTER.create(placed(manifest), WriteOptions.by(manager));
    }

    /** Sets these fields as somebody else, and leaves the others. */
    void edit(String manager, String manifest) {
        CLUSTER.apply(placed(manifest), WriteOptions.by(manager).forced());
    }

    private Map<String, Object> placed(String manifest) {
        return MapEdits.with(Manifest.of("test", manifest).object(), namespace, "metadata", "namespace");
    }

    Deployment rollback(int revision) {
        return releases.rollback(
                RollbackRequest.toRevision(id, revision, options().build()));
    }

    Deployment uninstall() {
        return releases.uninstall(UninstallRequest.builder(id).build());
    }

    static Deployment failure(Runnable operation) {
        DeploymentException failure = catchThrowableOfType(DeploymentException.class, operation::run);
        assertThat(failure).as("the operation's failure").isNotNull();
        return failure.deployment();
    }

    /** Shortens a dead holder's Lease. Had it been short all along, a busy machine could have cost it its Lease early. */
    void hastenLeaseExpiry() {
        Patch shorter = Patch.merge(Map.of("spec", Map.of("leaseDurationSeconds", 1)));
        CLUSTER.list(Leases.in(namespace)).forEach(lease -> CLUSTER.patch(ObjectRef.of(lease), shorter));
    }

    /** As if the process had died at its first write to such a path. */
    void cutOff(String path, Function<Releases, Deployment> operation) {
        Predicate<FaultyProxy.Call> fatal =
                call -> call.isWrite() && call.target().contains(path);
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(
                        proxy.connection().retryFor(Duration.ZERO).build())) {
            proxy.stall(Integer.MAX_VALUE, fatal);
            Background<Deployment> doomed = new Background<>(() -> operation.apply(new Releases(cluster, Events.NONE)));
            Eventually.holds(
                    "the write", () -> doomed.isDone() || proxy.calls().stream().anyMatch(fatal));
            proxy.cut();
            assertThat(doomed.interrupt().failure()).isNotNull();
        }
        hastenLeaseExpiry();
    }

    /** Each stored revision, oldest first, as {@code 2 deployed}. */
    List<String> statuses() {
        return records().stream()
                .map(secret -> secret.getMetadata().getLabels())
                .map(labels -> labels.get("version") + " " + labels.get("status"))
                .toList();
    }

    List<Secret> records() {
        return CLIENT.secrets().inNamespace(namespace).withLabel("name", id.name()).list().getItems().stream()
                .sorted(Comparator.comparingInt(secret ->
                        Integer.parseInt(secret.getMetadata().getLabels().get("version"))))
                .toList();
    }

    /** The message in each of the chart's ConfigMaps, by name. */
    Map<String, String> messages() {
        return CLIENT.configMaps().inNamespace(namespace).list().getItems().stream()
                .filter(map -> map.getData().containsKey("message"))
                .collect(Collectors.toMap(
                        map -> map.getMetadata().getName(), map -> map.getData().get("message")));
    }

    ConfigMap configMap(String name) {
        return CLIENT.configMaps().inNamespace(namespace).withName(name).get();
    }

    /** The Job's UID, or null if there is none. */
    String job(String name) {
        var job =
                CLIENT.batch().v1().jobs().inNamespace(namespace).withName(name).get();
        return job == null ? null : job.getMetadata().getUid();
    }

    /** Waits until the Job's pod runs, and returns the Job's UID. */
    String awaitRunning(String job) {
        Eventually.holds(
                "a running pod of " + job,
                () -> CLIENT.pods().inNamespace(namespace).withLabel("job-name", job).list().getItems().stream()
                        .anyMatch(pod -> "Running".equals(pod.getStatus().getPhase())));
        return job(job);
    }

    /** Lets a Job whose time is {@code forever} succeed. */
    void finish(String job) {
        Map<String, Object> patch =
                Map.of("metadata", Map.of("annotations", Map.of(TestCluster.SIMULATE + "run-time", "")));
        CLUSTER.list(Query.of("v1", "Pod").in(namespace).labelled("job-name=" + job))
                .forEach(pod -> CLUSTER.patch(ObjectRef.of(pod), Patch.merge(patch)));
    }

    void awaitLog(String part) {
        Eventually.holds("\"" + part + "\" in the log", () -> log.stream().anyMatch(line -> line.contains(part)));
    }

    Outcome helm(Object... args) {
        return run(Program.HELM, args);
    }

    Outcome run(Program helm, Object... args) {
        return Outcome.of(command(helm, args));
    }

    ProcessBuilder command(Program helm, Object... args) {
        ProcessBuilder command = helm.command(args);
        command.environment()
                .put("KUBECONFIG", TestCluster.shared().kubeconfig().toString());
        command.environment().put("HELM_NAMESPACE", namespace);
        return command;
    }

    /** What Helm reads of the history, as {@link #statuses}. */
    List<String> helmStatuses() {
        return Tree.of(Json.read(helm("history", id.name(), "-o", "json").succeeded(), "history")).items().stream()
                .map(line ->
                        line.at("revision").number(0) + " " + line.at("status").string())
                .toList();
    }
}
