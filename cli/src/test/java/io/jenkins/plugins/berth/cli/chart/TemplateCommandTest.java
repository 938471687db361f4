package io.jenkins.plugins.berth.cli.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateCommandTest {
    private final Terminal berth = new Terminal();
    private final ChartFiles files = ChartFiles.named("shop")
            .template("a.yaml", "kind: Service\nn: {{ .Values.count }}\n---\nkind: Secret\n\n")
            .template("hook.yaml", "kind: Job\nmetadata: {annotations: {helm.sh/hook: pre-install}}\n")
            .template("tests/a.yaml", "kind: Pod\nmetadata: {annotations: {helm.sh/hook: 'test,post-install'}}\n")
            .showing("list .Release .Capabilities.KubeVersion .Capabilities.APIVersions")
            .file("crds/thing.yaml", "---\nkind: CustomResourceDefinition\n")
            .subchart(ChartFiles.named("db").template("a.yaml", "kind: StatefulSet"));

    @TempDir
    Path folder;

    private Path chart;

    @BeforeEach
    void writeChart() {
        chart = files.writeIn(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CHART",
                "web CHART -n prod --is-upgrade --include-crds --skip-tests --set count=1000000",
                "--dry-run web CHART --no-hooks --kube-version v1.30 -a a/v1,b/v1 --api-versions c/v1/Kind",
                "web --wait CHART --create-namespace --timeout 5m --atomic --wait=legacy --dry-run=client",
                "CHART --name-template {{`WEB`|lower}} --kube-version 1.33.4-gke.1",
                "web CHART --include-crds -s charts/db/templates/a.yaml -s templates/*.yaml --show-only crds/thing.yaml",
            })
    void printsWhatHelmPrints(String flags) {
        Object[] args = arguments(flags);

        assertThat(berth.run(args).succeeded()).isEqualTo(Program.HELM.run(args).succeeded());
    }

    @Test
    void writesTheFilesThatHelmWrites() throws IOException {
        Program.HELM
                .run(arguments("web CHART --release-name --output-dir " + folder.resolve("helm")))
                .succeeded();

        String listing = berth.run(arguments("web CHART --release-name --output-dir " + folder.resolve("berth")))
                .succeeded();

        assertThat(contents(folder.resolve("berth"))).hasSize(5).isEqualTo(contents(folder.resolve("helm")));
        assertThat(listing).contains("wrote " + folder.resolve("berth/web/shop/templates/a.yaml"));
    }

    @Test
    void rendersAnArchiveAsItsFolder() throws IOException {
        Path archive = Files.write(folder.resolve("shop-1.0.0.tgz"), files.packed());

        assertThat(berth.run("template", archive).succeeded())
                .isEqualTo(berth.run("template", chart).succeeded());
    }

    @Test
    void takesTheNamespaceFromTheEnvironmentOrElseTheKubeconfig() throws IOException {
        Path kubeconfig = Files.writeString(
                folder.resolve("kubeconfig"),
                "current-context: a\ncontexts: [{name: a, context: {namespace: one}}, {name: b, context: {namespace: two}}]");
        Terminal configured = berth.withVariable("KUBECONFIG", kubeconfig);

        assertThat(configured.run("template", chart).succeeded()).contains("\"Namespace\":\"one\"");
        assertThat(configured.run("template", chart, "--kube-context", "b").succeeded())
                .contains("\"Namespace\":\"two\"");
        assertThat(configured
                        .withVariable("HELM_NAMESPACE", "three")
                        .run("template", chart)
                        .succeeded())
                .contains("\"Namespace\":\"three\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            Web CHART                          | invalid release name "Web"
            CHART --kube-version latest        | "latest" is not a Kubernetes version
            CHART -s templates/none.yaml       | could not find template templates/none.yaml
            CHART --dry-run=server             | no cluster is configured
            web CHART --name-template x        | either a release name or --name-template
            """)
    void aMistakeIsOneMessage(String flags, String message) {
        Outcome outcome = berth.run(arguments(flags));

        assertThat(outcome.failed()).startsWith("Error: ").contains(message).hasLineCount(1);
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void printsInvalidOutputOnlyForDebugging() {
        Outcome plain = berth.run("template", chart, "--set-literal", "count=a: b");
        Outcome debugged = berth.run("template", chart, "--set-literal", "count=a: b", "--debug");

        assertThat(plain.failed()).contains("shop/templates/a.yaml as rendered:2: ", "--debug");
        assertThat(plain.out()).isEmpty();
        assertThat(debugged.out()).startsWith("---\n# Source: shop/templates/a.yaml\nkind: Service\nn: a: b\n");
        assertThat(debugged.status()).isEqualTo(1);
    }

    @Test
    void loadsNoKubernetesClient() {
        ProcessBuilder process = berth.spawn("template", chart);
        process.command().add(1, "-Xlog:class+load");

        assertThat(Outcome.of(process).succeeded())
                .contains("kind: Service", "ChartRenderer")
                .doesNotContain("io.fabric8");
    }

    @Test
    void findsFilesByTheirNamesInAnAsciiLocale() {
        files.file("données/é.txt", "found")
                .showing(".Files.Get `données/é.txt`")
                .writeIn(folder);

        assertThat(Outcome.of(berth.withVariable("LC_ALL", "C").spawn("template", chart))
                        .succeeded())
                .contains("found");
    }

    private Object[] arguments(String flags) {
        return Stream.of(("template " + flags).split(" "))
                .map(word -> word.equals("CHART") ? chart : word)
                .toArray();
    }

    private static Map<String, String> contents(Path root) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                contents.put(root.relativize(file).toString(), Files.readString(file));
            }
        }
        return contents;
    }
}
