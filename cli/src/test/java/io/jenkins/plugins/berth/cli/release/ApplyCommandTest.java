package io.jenkins.plugins.berth.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.AgeKey;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code berth apply}, as it replaces {@code kubectl apply}. */
class ApplyCommandTest {
    private static final String DEPLOYMENT =
            """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: api}
            spec:
              replicas: 0
              selector: {matchLabels: {app: api}}
              template:
                metadata: {labels: {app: api}}
                spec:
                  initContainers: [{name: init, image: "registry:5000/shop/api-init:1"}]
                  containers: [{name: api, image: "registry:5000/shop/api:1"}]
            """;

    private final Workplace here = new Workplace();
    private Project project;
    private String apply;

    @BeforeEach
    void project(@TempDir Path directory) {
        project = new Project(directory);
        apply = "apply shop -f " + directory;
    }

    @Test
    void deploysPrunesAndLetsHelmRollBack() {
        String awkward = "{{ .Values.a }} {{{ <no value> ${KEPT}\n---\nend\n\n";
        project.write(
                "_a.yml",
                "\uFEFF# first\r\n---\r\n" + Yaml.write(configMap("a", awkward)).replace("\n", "\r\n") + "---\r\n");
        project.write(
                "list.json",
                Json.write(Map.of(
                        "apiVersion",
                        "v1",
                        "kind",
                        "List",
                        "items",
                        List.of(configMap("b", "{{ x }}\n\n"), configMap("c", "3")))));
        project.write("README.md", "not: [yaml");
        project.write("below/d.yaml", Yaml.write(configMap("d", "4")));

        assertThat(here.berth(apply).err()).contains("hold manifests too");
        assertThat(Stream.of("a", "b", "c", "d").map(here::greeting))
                .containsExactly(awkward, "{{ x }}\n\n", "3", null);

        here.berth(apply + "/**/*.y*ml").succeeded();
        assertThat(Stream.of("b", "c", "d").map(here::greeting)).containsExactly(null, null, "4");

        here.helm("rollback shop 1").succeeded();
        assertThat(Stream.of("a", "c", "d").map(here::greeting)).containsExactly(awkward, "3", null);
    }

    @Test
    void replacesImagesAndVariablesAndAppliesOnlyThePlan() {
        project.write("app.yaml", DEPLOYMENT + "---\n" + Yaml.write(configMap("a", "${WHO} and ${HOME}")));
        String changed = apply + " --var WHO=a:\"b\" --image registry:5000/shop/api=shop/api:";
        String token = here.json(changed + "2 --plan").at("token").string();

        assertThat(here.berth(changed + "3 --plan " + token).failed()).contains("Plan again");
        here.berth(changed + "2 --plan " + token).succeeded();

        assertThat(here.greeting("a")).isEqualTo("a:\"b\" and ${HOME}");
        assertThat(images()).containsExactly("registry:5000/shop/api-init:1", "shop/api:2");
        assertThat(here.berth(apply + " --image api=api:3").failed())
                .contains("no image in the manifests is named api; they have registry:5000/shop/api,");
    }

    @Test
    void adoptsForGoodWhatKubectlApplied() {
        project.write("app.yaml", DEPLOYMENT);
        // What a client-side "kubectl apply" sends.
        Map<String, Object> object = Yaml.readMap(DEPLOYMENT, "app");
        Tree.of(object, "metadata")
                .map()
                .putAll(Map.of(
                        "namespace",
                        here.namespace,
                        "annotations",
                        Map.of("kubectl.kubernetes.io/last-applied-configuration", Json.write(object))));
        try (Cluster cluster = Cluster.connect(Workplace.SANDBOX.connection())) {
            cluster.create(object, WriteOptions.by("kubectl-client-side-apply"));
        }

        assertThat(here.berth(apply).failed()).contains("--take-ownership");
        here.berth(apply + " --take-ownership").succeeded();
        here.berth(apply + " --image registry:5000/shop/api=shop/api:2").succeeded();

        assertThat(images()).contains("shop/api:2");
    }

    @Test
    void buildsAKustomization() {
        project.write("a.yaml", Yaml.write(configMap("a", "1")));
        project.write("kustomization.yaml", "{resources: [a.yaml], namePrefix: my-}");
        Terminal terminal = here.terminal.withVariable("PATH", Project.pathWith(Program.KUSTOMIZE));

        assertThat(here.berth(apply).failed()).contains("kustomization.yaml:1: this is a kustomization");
        terminal.run("apply", "shop", "-k", project.directory()).succeeded();

        assertThat(here.greeting("my-a")).isEqualTo("1");
    }

    @Test
    void decryptsManifestsAndNeverShowsWhatWasEncrypted() {
        AgeKey key = AgeKey.generate();
        Terminal terminal = here.terminal
                .withVariable("PATH", Project.pathWith(Program.SOPS))
                .withVariable("SOPS_AGE_KEY", key.secret());
        List<Outcome> shown = new ArrayList<>();
        for (String secret : List.of("hunter1", "hunter2")) {
            key.encrypt(project.write(
                    "a.yaml", Yaml.write(configMap("plain", "x")) + "---\n" + Yaml.write(configMap("a", secret))));
            shown.add(terminal.run("apply", "shop", "-f", project.directory(), "--plan"));
            shown.add(terminal.run("apply", "shop", "-f", project.directory()));
        }
        shown.add(here.berth("diff shop 1 2"));

        assertThat(here.greeting("a")).isEqualTo("hunter2");
        assertThat(shown).allSatisfy(outcome -> assertThat(outcome.succeeded() + outcome.err())
                .contains("data.greeting")
                .doesNotContain("hunter", "ENC["));
    }

    @Test
    void aTokenCoversWhatAPostRendererPrints() {
        Path program = project.script("render", "sed s/hello/planned/");
        String token = here.json("plan shop CHART --set greeting=hello --post-renderer " + program)
                .at("token")
                .string();
        String upgrade = "upgrade -i shop CHART --set greeting=hello --post-renderer " + program + " --plan " + token;

        project.script("render", "sed s/hello/other/");
        assertThat(here.berth(upgrade).failed()).contains("Plan again");
        project.script("render", "sed s/hello/planned/");
        here.berth(upgrade).succeeded();

        assertThat(here.greeting("shop")).isEqualTo("planned");
    }

    @Test
    void refusesWhatIsNoManifestAndChangesNothing() {
        assertThat(here.berth(apply).failed()).contains("no such file");
        project.write("a.yaml", "# nothing yet\n");
        assertThat(here.berth(apply).failed()).contains("hold no object");
        project.write("a.yaml", DEPLOYMENT + "---\nreplicas: 3\n");
        assertThat(here.berth(apply).failed()).contains("a.yaml:13: this is not a Kubernetes object");
        here.assertEmpty();
    }

    private List<String> images() {
        var pod = Workplace.SANDBOX
                .client()
                .apps()
                .deployments()
                .inNamespace(here.namespace)
                .withName("api")
                .get()
                .getSpec()
                .getTemplate()
                .getSpec();
        return List.of(
                pod.getInitContainers().get(0).getImage(),
                pod.getContainers().get(0).getImage());
    }

    private static Map<String, Object> configMap(String name, String greeting) {
        return Map.of(
                "apiVersion",
                "v1",
                "kind",
                "ConfigMap",
                "metadata",
                Map.of("name", name),
                "data",
                Map.of("greeting", greeting));
    }
}
