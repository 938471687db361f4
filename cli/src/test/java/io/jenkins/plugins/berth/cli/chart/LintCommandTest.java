package io.jenkins.plugins.berth.cli.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;

/** Each chart has one fault at most. The real Helm gives the verdicts that Berth must reach. */
class LintCommandTest {
    private static final String MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: fine\n";
    private static final String SCHEMA = "{\"properties\": {\"size\": {\"type\": \"integer\"}}}";

    private final Workbench bench;

    LintCommandTest(@TempDir Path home) {
        bench = new Workbench(home);
    }

    /** @param finding how a line of Berth's starts */
    record Case(String finding, ChartFiles chart, List<String> flags) {
        Case(String finding, ChartFiles chart, String... flags) {
            this(finding, chart, List.of(flags));
        }

        @Override
        public String toString() {
            return finding;
        }
    }

    private static ChartFiles chart() {
        return ChartFiles.named("c").template("map.yaml", MAP);
    }

    private static ChartFiles giving(String template) {
        return chart().template("t.yaml", template);
    }

    static Stream<Case> faults() {
        return Stream.of(
                new Case("[INFO] Chart.yaml: icon", chart()),
                new Case(
                        "[INFO] values.yaml: file does not exist",
                        chart().metadata(
                                        "icon: https://a.example/i.png\nsources: ['mailto:a@b.example']\nmaintainers: [{name: a, email: a+b@c.example, url: c.example/a}]")),
                new Case("[ERROR] Chart.yaml:4: ", chart().metadata("a: b: c")),
                new Case(
                        "[ERROR] Chart.yaml: apiVersion is required",
                        chart().file("Chart.yaml", "name: c\nversion: 1.0.0")),
                new Case(
                        "[ERROR] Chart.yaml: name is required",
                        chart().file("Chart.yaml", "apiVersion: v2\nversion: 1.0.0")),
                new Case(
                        "[ERROR] Chart.yaml:4: appVersion should be of type string",
                        chart().metadata("appVersion: 1.10")),
                new Case(
                        "[WARNING] Chart.yaml:3: version 'v1.2'",
                        chart().file("Chart.yaml", "apiVersion: v2\nname: c\nversion: v1.2")),
                new Case("[WARNING] Chart.yaml:4: unknown field \"engine\"", chart().metadata("engine: gotpl")),
                new Case("[WARNING] Chart.yaml:5: the key \"home\" is set twice", chart().metadata("home: a\nhome: b")),
                new Case(
                        "[ERROR] Chart.yaml:6: invalid email",
                        chart().metadata("maintainers:\n- name: a\n  email: a at b")),
                new Case("[ERROR] Chart.yaml:4: invalid source URL", chart().metadata("sources: [github.com/a/b]")),
                new Case("[ERROR] Chart.yaml:4: invalid icon URL", chart().metadata("icon: icon.png")),
                new Case(
                        "[ERROR] Chart.yaml:4: type needs",
                        chart().file("Chart.yaml", "apiVersion: v1\nname: c\nversion: 1.0.0\ntype: library")),
                new Case(
                        "[WARNING] Chart.yaml:5: chart directory is missing the dependency db",
                        chart().metadata("dependencies:\n- name: db")),
                new Case(
                        "[ERROR] Chart.yaml: chart metadata is missing the dependency db",
                        chart().subchart(ChartFiles.named("db"))),
                new Case("[ERROR] values.yaml:2: ", chart().values("a: 1\n\tb: 2")),
                new Case(
                        "[ERROR] values.yaml:2: size: must be",
                        chart().values("\nsize: big").file("values.schema.json", SCHEMA)),
                new Case(
                        "[INFO] Chart.yaml: icon",
                        chart().values("size: big").file("values.schema.json", SCHEMA),
                        "--skip-schema-validation"),
                new Case("[WARNING] templates/: directory does not exist", ChartFiles.named("c")),
                new Case(
                        "[INFO] Chart.yaml: icon",
                        giving(
                                "# {{ (genSignedCert `a` nil nil 1 (genCA `b` 1)).Cert | b64enc }} {{ genPrivateKey `ecdsa` | b64enc }}")),
                new Case("[ERROR] templates/a.json: the file extension", chart().template("a.json", "")),
                new Case("[ERROR] templates/t.yaml:2: ", giving("\n{{ .Values.a.b }}")),
                new Case(
                        "[ERROR] templates/t.yaml:9: unable to parse YAML at line 6",
                        giving("{{- /*\n\n*/ -}}\n" + MAP + "data:\n  a: {{ print `b: c` }}\n")),
                new Case("[ERROR] templates/t.yaml:1: unable to parse YAML", giving("just text")),
                new Case("[WARNING] templates/t.yaml:1: the document starts with an indent", giving(MAP.indent(2))),
                new Case(
                        "[WARNING] templates/t.yaml:9: object name",
                        giving(MAP + "---\n" + MAP.replace("fine", "{{ upper `x` }}"))),
                new Case(
                        "[WARNING] templates/t.yaml:4: object name",
                        giving(MAP.replace("ConfigMap", "Service").replace("fine", "1st"))),
                new Case(
                        "[INFO] Chart.yaml: icon",
                        giving(MAP.replace("ConfigMap", "Role").replace("fine", "system:Fine"))),
                new Case(
                        "[ERROR] templates/t.yaml:2: a Deployment must contain",
                        giving(MAP.replace("ConfigMap", "Deployment"))),
                new Case(
                        "[ERROR] templates/t.yaml:5: the annotation",
                        giving(MAP.replace("ConfigMap", "List")
                                + "items: [{metadata: {annotations: {helm.sh/resource-policy: keep}}}]")),
                new Case(
                        "[WARNING] templates/t.yaml:1: batch/v1beta1 CronJob is deprecated",
                        giving(MAP.replace("v1", "batch/v1beta1").replace("ConfigMap", "CronJob"))),
                new Case(
                        "[INFO] Chart.yaml: icon",
                        giving(MAP.replace("v1", "batch/v1beta1").replace("ConfigMap", "CronJob")),
                        "--kube-version",
                        "1.20"),
                new Case("[ERROR] crds/a.yaml:2: object kind is not", chart().file("crds/a.yaml", MAP)),
                new Case(
                        "[WARNING] templates/t.yaml:1: (advice) policy/v1beta1 PodSecurityPolicy",
                        giving(MAP.replace("v1", "policy/v1beta1").replace("ConfigMap", "PodSecurityPolicy")),
                        "--kube-version",
                        "1.25"),
                new Case(
                        "[WARNING] templates/t.yaml:1: (advice) autoscaling/v2beta2",
                        giving(MAP.replace("v1", "autoscaling/v2beta2")
                                .replace("ConfigMap", "HorizontalPodAutoscaler"))),
                new Case(
                        "[WARNING] values.yaml: (advice) a deploy with these values would fail: set a",
                        giving("{{ required `set a` .Values.a }}")),
                new Case(
                        "[WARNING] templates/t.yaml:1: (advice) the value n is printed as 1e+06",
                        giving("# {{ .Values.n }}").values("'n': 1000000")),
                new Case(
                        "[WARNING] templates/t.yaml:1: (advice) ",
                        giving("# {{ .Values.a.b }}").values("a: {b: 1}"),
                        "--set",
                        "a=null"),
                new Case("[WARNING] Chart.yaml: (advice) ", chart().metadata("kubeVersion: <1.20")),
                new Case(
                        "[WARNING] charts/db/templates/a.yaml:1: (advice) unable to parse",
                        chart().metadata("dependencies: [{name: db, version: 1.x}]")
                                .subchart(ChartFiles.named("db").template("a.yaml", "a: b: c"))),
                new Case(
                        "[ERROR] templates/a.yaml:1: unable to parse",
                        chart().metadata("dependencies: [{name: db, version: 1.x}]")
                                .subchart(ChartFiles.named("db").template("a.yaml", "a: b: c")),
                        "--with-subcharts"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void theVerdictIsHelmsAndTheFindingHasItsPlace(Case fault) {
        Object[] strict = Stream.concat(
                        Stream.of("lint", "--strict", fault.chart.writeIn(bench.home())), fault.flags.stream())
                .toArray();
        Outcome helm = bench.helm(strict);
        Outcome berth = bench.berth(strict);

        assertThat(berth.out()).contains("\n" + fault.finding);
        assertThat(berth.status()).as(helm.out() + berth.out()).isEqualTo(helm.status());
        strict[1] = "--quiet";
        assertThat(bench.berth(strict).status())
                .as(helm.out())
                .isEqualTo(helm.out().contains("[ERROR]") ? 1 : 0);
    }

    @Test
    void onlyKeysThatNoBranchCouldReadAreReported() throws IOException {
        Path chart = giving(
                        """
                # {{ .Values.replicas }} {{ include "image" .Values.image }} {{ toJson .Values.labels }} {{ tpl .Values.text . }}
                {{- if .Values.ingress.enabled }}{{ .Values.ingress.host }}{{ toYaml .Values.ingress.annotations }}{{ end }}
                {{- if .Values.probe.enabled }}{{ toYaml (omit .Values.probe "enabled") }}{{ end }}
                {{- range .Values.workers }} {{ .size }}{{ end }} {{ index .Values "odd-key" }}
                {{- define "image" }}{{ .tag }}{{ end }}
                """)
                .metadata("dependencies: [{name: db, version: 1.x, condition: db.wanted}]")
                .subchart(ChartFiles.named("db")
                        .values("disk: 1")
                        .template("a.yaml", "# {{ .Values.disk }} {{ .Values.global.region }}"))
                .values(
                        """
                        base: &base {tag: v1}
                        replicas: 1
                        image: *base
                        labels: {any: thing}
                        text: '{{ .Values.inner }}'
                        inner: 1
                        ingress: {enabled: false, host: a, annotations: {any: thing}}
                        probe: {enabled: false, period: 3}
                        workers: {first: {size: 1}}
                        odd-key: 1
                        forgotten: 1
                        """)
                .writeIn(bench.home());
        Path given = Files.writeString(
                bench.path("prod.yaml"),
                "replcas: 3\nimage:\n  tga: v2\ningress: {hots: b}\nworkers: {second: {sise: 1}}\ndb: {wanted: true, disk: 2, dsik: 3}\nglobal: {region: eu}\n");

        assertThat(bench.berth("lint", "--strict", "--quiet", chart, "-f", given)
                        .succeeded()
                        .lines()
                        .filter(line -> line.startsWith("[")))
                .containsExactly(
                        "[WARNING] " + given + ":1: (advice) no template reads replcas; did you mean replicas?",
                        "[WARNING] " + given + ":3: (advice) no template reads image.tga; did you mean tag?",
                        "[WARNING] " + given + ":4: (advice) no template reads ingress.hots; did you mean host?",
                        "[WARNING] " + given + ":5: (advice) no template reads workers.second.sise",
                        "[WARNING] " + given + ":6: (advice) no template reads db.dsik",
                        "[WARNING] values.yaml:11: (advice) no template reads forgotten");
    }

    @Test
    void severalChartsAreReportedInOrderAndAsJUnitXml() throws Exception {
        Path archive = Files.write(bench.path("c.tgz"), chart().packed());
        Path broken = chart().metadata("icon: \"<&\\e\"").writeIn(bench.home());

        Outcome outcome =
                bench.berth("lint", archive, broken, bench.path("absent"), "--junit", bench.path("reports/lint.xml"));

        assertThat(outcome.failed()).isEqualTo("Error: 3 chart(s) linted, 2 chart(s) failed\n");
        assertThat(outcome.out())
                .containsSubsequence("==> Linting " + archive, "==> Linting " + broken, "there is no chart at");
        Document xml = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(bench.path("reports/lint.xml").toFile());
        assertThat(xml.getElementsByTagName("testsuite").getLength()).isEqualTo(3);
        assertThat(xml.getElementsByTagName("failure").getLength()).isEqualTo(2);
        assertThat(xml.getElementsByTagName("failure").item(0).getTextContent())
                .startsWith("[ERROR] Chart.yaml:4: invalid icon URL '<&");
    }
}
