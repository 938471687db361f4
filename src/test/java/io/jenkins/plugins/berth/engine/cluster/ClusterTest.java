package io.jenkins.plugins.berth.engine.cluster;

import static io.jenkins.plugins.berth.engine.cluster.Samples.ADMIN;
import static io.jenkins.plugins.berth.engine.cluster.Samples.SANDBOX;
import static io.jenkins.plugins.berth.engine.cluster.Samples.configMap;
import static io.jenkins.plugins.berth.engine.cluster.Samples.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class ClusterTest {
    private static final String NAMESPACE = SANDBOX.newNamespace();

    private final String name = TestCluster.uniqueName();
    private final ObjectRef ref = new ObjectRef("v1", "ConfigMap", NAMESPACE, name);

    @Test
    void anObjectIsCreatedChangedAndDeleted() {
        assertThat(ADMIN.get(ref)).isEmpty();
        Map<String, Object> created = ADMIN.create(configMap(NAMESPACE, name, "a: één, b: two"));
        ADMIN.patch(ref, Patch.merge(Map.of("data", Map.of("c", "three"))));
        ADMIN.patch(ref, Patch.json(List.of(Map.of("op", "remove", "path", "/data/b"))));

        assertThat(data()).isEqualTo(Map.of("a", "één", "c", "three"));
        assertThatThrownBy(() -> ADMIN.update(created))
                .isInstanceOfSatisfying(
                        ApiException.class, e -> assertThat(e.isConflict()).isTrue());
        assertThatThrownBy(() -> ADMIN.create(configMap(NAMESPACE, name, "")))
                .isInstanceOfSatisfying(
                        ApiException.class, e -> assertThat(e.isAlreadyExists()).isTrue());
        assertThatThrownBy(() -> ADMIN.delete(ref, DeleteOptions.BACKGROUND.ifUid("another")))
                .isInstanceOfSatisfying(
                        ApiException.class, e -> assertThat(e.isConflict()).isTrue());
        assertThat(ADMIN.delete(ref)).isTrue();
        assertThat(ADMIN.delete(ref)).isFalse();
    }

    @Test
    void applyDropsItsOwnFieldsAndTakesOthersOnlyByForce() {
        ADMIN.apply(configMap(NAMESPACE, name, "a: x, b: x"), WriteOptions.by("first"));
        ADMIN.apply(configMap(NAMESPACE, name, "a: x"), WriteOptions.by("first"));
        Map<String, Object> rival = configMap(NAMESPACE, name, "a: z");

        assertThatThrownBy(() -> ADMIN.apply(rival))
                .hasMessage("cannot apply " + ref + ": .data.a: conflict with \"first\"");
        assertThat(ADMIN.apply(rival, WriteOptions.DEFAULT.forced().dryRun())).containsEntry("data", Map.of("a", "z"));
        assertThat(data()).isEqualTo(Map.of("a", "x"));
        ADMIN.apply(rival, WriteOptions.DEFAULT.forced());
        assertThat(data()).isEqualTo(Map.of("a", "z"));
    }

    @Test
    void aListMayLeaveOutContent() {
        for (int i = 0; i < 3; i++) {
            ADMIN.create(object(
                    "v1", "ConfigMap", NAMESPACE, name + i, "{metadata: {labels: {of: " + name + "}}, data: {a: b}}"));
        }
        Query query = Query.of("v1", "ConfigMap").in(NAMESPACE).labelled(Map.of("of", name));

        assertThat(ADMIN.list(query)).hasSize(3).allSatisfy(item -> assertThat(item)
                .containsEntry("kind", "ConfigMap")
                .containsKey("data"));
        assertThat(ADMIN.list(query.metadataOnly())).hasSize(3).allSatisfy(item -> assertThat(item)
                .containsEntry("kind", "ConfigMap")
                .doesNotContainKey("data"));
    }

    @Test
    void aListThatTheServerCompressesIsReadWhole() {
        String note = "x".repeat(200_000);
        ADMIN.create(object("v1", "ConfigMap", NAMESPACE, name, "metadata: {annotations: {note: " + note + "}}"));

        assertThat(ADMIN.list(Query.of(ref).metadataOnly()))
                .extracting(
                        item -> Tree.of(item, "metadata", "annotations", "note").string())
                .containsExactly(note);
    }

    @Test
    void anInvalidObjectIsReportedFieldByField() {
        Map<String, Object> service =
                object("v1", "Service", NAMESPACE, name, "spec: {type: Odd, ports: [{port: 70000}]}");

        assertThatThrownBy(() -> ADMIN.apply(service))
                .hasMessageStartingWith("cannot apply Service " + NAMESPACE + "/" + name + ":\n")
                .hasMessageContaining("\n  spec.ports[0].port: Invalid value: 70000")
                .hasMessageContaining("\n  spec.type: Unsupported value: \"Odd\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "data: {password: 8675309}",
                "stringData: {password: 8675309}",
                "stringData: {password: {nested: '8675309'}}",
                "stringData: [password, '8675309']",
                "data: {password: 'not base64 8675309'}",
                "{type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: '8675309'}}",
                "{data: {password: '!!'}, stringData: {other: \"8675309\\nsecond line\"}}"
            })
    void aRejectedSecretIsNotQuoted(String content) {
        Map<String, Object> secret = object("v1", "Secret", NAMESPACE, name, content);
        ObjectRef existing = ObjectRef.of(ADMIN.create(object("v1", "Secret", NAMESPACE, name + "-old", "{}")));
        List<Runnable> writes = List.of(
                () -> ADMIN.create(secret),
                () -> ADMIN.apply(secret),
                () -> ADMIN.patch(existing, Patch.merge(Yaml.readMap(content, "patch"))));

        for (Runnable write : writes) {
            assertThatThrownBy(write::run)
                    .isInstanceOf(ApiException.class)
                    .hasMessageContaining("Secret " + NAMESPACE + "/" + name)
                    .hasMessageNotContainingAny("8675309", "ODY3NTMwO", "second line");
        }
    }

    @Test
    void aDeniedRequestSaysWhoMayNotDoWhat() {
        Path kubeconfig = SANDBOX.kubeconfigWith(NAMESPACE, Rights.to("get", "pods"));
        try (Cluster cluster =
                Cluster.connect(Connection.kubeconfigFile(kubeconfig).build())) {
            assertThatThrownBy(() -> cluster.get(ref))
                    .hasMessageStartingWith("cannot read " + ref + ": denied: ")
                    .hasMessageContaining("system:serviceaccount:" + NAMESPACE);
        }
    }

    @Test
    void aNameCannotChangeThePathOfARequest() {
        assertThatThrownBy(() -> ADMIN.delete(new ObjectRef("v1", "ConfigMap", NAMESPACE, "../secrets/x")))
                .hasMessageContaining("is not a name that Kubernetes allows");
        assertThatThrownBy(() -> ADMIN.delete(new ObjectRef("v1", "ConfigMap", NAMESPACE, "")))
                .hasMessage("a ConfigMap has no metadata.name");
        ADMIN.create(configMap(NAMESPACE, name, ""));
        assertThat(ADMIN.get(new ObjectRef("v1", "ConfigMap", NAMESPACE, name + "?x=1")))
                .isEmpty();
    }

    @Test
    void aDroppedApiVersionIsAnsweredWithTheCurrentOne() {
        assertThatThrownBy(() -> ADMIN.get(new ObjectRef("policy/v1beta1", "PodDisruptionBudget", NAMESPACE, name)))
                .isInstanceOf(UnknownKindException.class)
                .hasMessageEndingWith("it has that kind in policy/v1");
        assertThat(ADMIN.discovery().apiVersions()).contains("v1", "apps/v1");
        assertThat(ADMIN.discovery().require("v1", "Namespace").namespaced()).isFalse();
    }

    @Test
    void aNewKindCanBeUsedOnceItsDefinitionIsEstablished() {
        String group = name + ".example.com";
        Map<String, Object> widget = object(group + "/v1", "Widget", NAMESPACE, name, "size: 3");
        assertThatThrownBy(() -> ADMIN.apply(widget)).hasMessageEndingWith("install its CRD first");

        ObjectRef definition = ObjectRef.of(ADMIN.create(Samples.definition(group)));
        new Readiness(ADMIN, Events.NONE).awaitEstablished(List.of(definition), Samples.generous());

        assertThat(ADMIN.apply(widget)).containsEntry("size", 3L);
        ADMIN.delete(definition);
    }

    @Test
    void aWarningOfTheServerIsPassedOnOnce() {
        List<String> log = new ArrayList<>();
        Cluster cluster = ADMIN.reportingTo(Events.toLines(log::add));

        cluster.create(object("v1", "ConfigMap", NAMESPACE, name, "dtaa: {}"));
        cluster.update(object("v1", "ConfigMap", NAMESPACE, name, "dtaa: {}"));

        assertThat(log).containsExactly("Warning: unknown field \"dtaa\"");
    }

    private Map<String, Object> data() {
        return Tree.of(ADMIN.get(ref).orElseThrow(), "data").map();
    }
}
