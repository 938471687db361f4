package io.jenkins.plugins.berth.engine.endpoint;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Readiness;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A fresh namespace in which a test deploys databases, exposes them, and looks at the result. */
public final class Site {
    public static final Map<String, String> PERCONA_LABELS = Map.of(
            "app.kubernetes.io/name", "percona-server-mongodb",
            "app.kubernetes.io/instance", "orders",
            "app.kubernetes.io/replset", "rs0",
            "app.kubernetes.io/managed-by", "percona-server-mongodb-operator",
            "app.kubernetes.io/part-of", "percona-server-mongodb");

    private static final String PERCONA_DEFINITION =
            """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: perconaservermongodbs.psmdb.percona.com}
            spec:
              group: psmdb.percona.com
              scope: Namespaced
              names: {kind: PerconaServerMongoDB, plural: perconaservermongodbs}
              versions:
                - name: v1
                  served: true
                  storage: true
                  schema:
                    openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
            """;

    public final String namespace = TestCluster.shared().newNamespace();
    final KubernetesClient client = TestCluster.shared().client();
    final List<String> log = new CopyOnWriteArrayList<>();

    /** The replica set {@code rs0} of the cluster {@code orders}, as the Percona operator would deploy it. */
    public StatefulSet deployReplset(int members) {
        return create(statefulSet("orders-rs0", PERCONA_LABELS, members).build());
    }

    public Service service(String name) {
        return client.services().inNamespace(namespace).withName(name).get();
    }

    public List<String> serviceNames() {
        return client.services().inNamespace(namespace).list().getItems().stream()
                .map(service -> service.getMetadata().getName())
                .toList();
    }

    public String ipOf(String service) {
        return service(service).getSpec().getClusterIP();
    }

    public void annotate(String service, String key, String value) {
        patch(service(service), Map.of("metadata", Map.of("annotations", Map.of(key, value))));
    }

    static StatefulSetBuilder statefulSet(String name, Map<String, String> labels, int members) {
        return new StatefulSetBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .withNewSpec()
                .withServiceName("orders-rs0")
                .withReplicas(members)
                .withPodManagementPolicy("Parallel")
                .withNewSelector()
                .withMatchLabels(labels)
                .endSelector()
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(labels)
                .endMetadata()
                .withNewSpec()
                .addNewContainer()
                .withName("mongod")
                .withImage("mongo")
                .endContainer()
                .endSpec()
                .endTemplate()
                .endSpec();
    }

    static ServiceBuilder serviceOf(String name, Map<String, String> selector, String portName, int port) {
        return new ServiceBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .withNewSpec()
                .withSelector(selector)
                .addNewPort()
                .withName(portName)
                .withPort(port)
                .endPort()
                .endSpec();
    }

    /** From the low band, which Kubernetes keeps for those who choose their own. */
    int freeNodePort() {
        List<Integer> taken = client.services().inAnyNamespace().list().getItems().stream()
                .flatMap(service -> service.getSpec().getPorts().stream().map(port -> port.getNodePort()))
                .toList();
        return IntStream.range(30_000, 30_085)
                .filter(port -> !taken.contains(port))
                .findFirst()
                .orElseThrow();
    }

    /** Stands for an operator's custom resource. */
    OwnerReference newOwner(String name) {
        ConfigMap owner = create(new ConfigMapBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .build());
        return new OwnerReferenceBuilder()
                .withApiVersion("v1")
                .withKind("ConfigMap")
                .withName(name)
                .withUid(owner.getMetadata().getUid())
                .build();
    }

    /** Makes or changes the PerconaServerMongoDB {@code orders}, and returns its UID. */
    String declarePercona(String spec) {
        try (Cluster cluster = Cluster.connect(TestCluster.shared().connection())) {
            ObjectRef definition = ObjectRef.of(cluster.apply(Yaml.readMap(PERCONA_DEFINITION, "definition")));
            new Readiness(cluster, Events.NONE)
                    .awaitEstablished(List.of(definition), Deadline.after(Duration.ofMinutes(2)));
            return Tree.of(
                            cluster.apply(Yaml.readMap(
                                    "{apiVersion: psmdb.percona.com/v1, kind: PerconaServerMongoDB, metadata: {name: orders, namespace: "
                                            + namespace + "}, spec: " + spec + "}",
                                    "resource")),
                            "metadata",
                            "uid")
                    .string();
        }
    }

    <T extends HasMetadata> T create(T object) {
        return client.resource(object).inNamespace(namespace).create();
    }

    void patch(HasMetadata object, Map<String, ?> changes) {
        client.resource(object).patch(PatchContext.of(PatchType.JSON_MERGE), Json.write(changes));
    }

    ReplsetRequest.Builder replset(String type) {
        return ReplsetRequest.of("orders", "rs0").namespace(namespace).type(type);
    }

    MonRequest.Builder mons(String... ids) {
        return MonRequest.of(List.of(ids)).namespace(namespace);
    }

    ReplsetEndpoint expose(ReplsetRequest.Builder request) {
        return through(TestCluster.shared().connection(), endpoints -> endpoints.expose(request.build()));
    }

    MonEndpoints expose(MonRequest.Builder request) {
        return through(TestCluster.shared().connection(), endpoints -> endpoints.expose(request.build()));
    }

    Connection connectionWith(Rights rights) {
        return Connection.kubeconfigFile(TestCluster.shared().kubeconfigWith(namespace, rights))
                .build();
    }

    <T> T through(Connection connection, Function<Endpoints, T> operation) {
        try (Cluster cluster = Cluster.connect(connection)) {
            return operation.apply(new Endpoints(cluster, Events.toLines(log::add)));
        }
    }

    void awaitLogged(String text) {
        Eventually.value(text, () -> log, lines -> lines.stream().anyMatch(line -> line.contains(text)));
    }

    static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
    }

    static <T> List<T> together(int count, IntFunction<T> work) {
        return IntStream.range(0, count).mapToObj(index -> inBackground(() -> work.apply(index))).toList().stream()
                .map(CompletableFuture::join)
                .toList();
    }
}
