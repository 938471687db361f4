package io.jenkins.plugins.berth.engine.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChartRendererTest {
    private final ChartFiles shop = ChartFiles.named("shop");
    private final List<String> warnings = new ArrayList<>();

    @Test
    void templatesSeeTheReleaseTheClusterAndTheClock() {
        shop.template(
                "a.yaml",
                """
                release: {{ with .Release }}{{ .Name }} {{ .Namespace }} {{ .Revision }} {{ .IsInstall }}{{ end }}
                cluster: {{ .Capabilities.KubeVersion.Minor }} {{ .Capabilities.APIVersions.Has "x/v1/Thing" }}
                found: {{ (lookup "v1" "Secret" "prod" "db").asked }}
                year: {{ now | date "2006" }}
                """);

        RenderedChart rendered = render(request()
                .namespace("prod")
                .revision(3)
                .upgrade(true)
                .capabilities(Capabilities.ofCluster("v1.33.4-eks", "1", "33+", List.of("x/v1/Thing")))
                .lookup((version, kind, namespace, name) -> Map.of("asked", version + kind + namespace + name))
                .clock(Clock.fixed(Instant.parse("2001-06-01T00:00:00Z"), ZoneOffset.UTC)));

        assertThat(rendered.manifests().get(0).object())
                .isEqualTo(Map.of(
                        "release", "r prod 3 false", "cluster", "33+ true", "found", "v1Secretproddb", "year", 2001L));
    }

    @Test
    void aTemplateCannotChangeTheChartOrTheRequest() {
        shop.values("counts: {a: 1}")
                .template("a.yaml", "{{ range .Values }}{{ $_ := set . `a` (add1 .a) }}{{ end }}{{ toJson .Values }}");
        RenderRequest request =
                request().values(Map.of("more", Map.of("a", 5.0))).build();

        for (int run = 0; run < 2; run++) {
            assertThat(ChartRenderer.render(request, Events.NONE).manifestText())
                    .contains("{\"counts\":{\"a\":2},\"more\":{\"a\":6}}");
        }
    }

    @Test
    void notesAreTheChartsOwnUnlessThoseOfSubchartsAreAskedFor() {
        shop.template("NOTES.txt", "shop {{ .Release.Name }}")
                .subchart(ChartFiles.named("db").template("NOTES.txt", "db"));

        assertThat(render(request()).notes()).isEqualTo("shop r");
        assertThat(render(request().subchartNotes(true)).notes()).isEqualTo("db\nshop r");
    }

    @Test
    void hooksCarryTheirAnnotations() {
        shop.template(
                "a.yaml",
                """
                kind: Job
                metadata:
                  name: migrate
                  annotations:
                    helm.sh/hook: pre-install, Test-Success
                    helm.sh/hook-weight: -5
                    helm.sh/hook-delete-policy: hook-succeeded, hook-failed
                ---
                kind: Pod
                metadata: {name: old, annotations: {helm.sh/hook: crd-install}}
                """);

        RenderedChart rendered = render(request());

        Manifest job = rendered.hooks().get(0).manifest();
        assertThat(job.name()).isEqualTo("migrate");
        assertThat(rendered.hooks())
                .containsExactly(new Hook(
                        job, List.of("pre-install", "test"), -5, List.of("hook-succeeded", "hook-failed"), List.of()));
        assertThat(rendered.manifests()).isEmpty();
        assertThat(warnings).singleElement().asString().contains("Pod/old (shop/templates/a.yaml)", "crd-install");
    }

    @Test
    void theStoredManifestSplitsIntoTheSameObjects() {
        shop.template("a.yaml", "kind: ConfigMap\ntext: |+\n  one\n\n")
                .template("b.yaml", "---\n---\nkind: Service\ntext: |\n  two\n---\n# comment\n---\nkind: Unknown");
        RenderedChart rendered = render(request());

        List<Manifest> stored = Manifest.split(rendered.manifestText());

        assertThat(stored).extracting(each -> each.object().get("text")).containsExactly("one\n\n\n", "two\n", null);
        assertThat(stored)
                .extracting(each -> each.source() + each.object())
                .isEqualTo(rendered.manifests().stream()
                        .map(each -> each.source() + each.object())
                        .toList());
        assertThat(KindOrder.UNINSTALL.sort(stored))
                .extracting(Manifest::kind)
                .containsExactly("Service", "ConfigMap", "Unknown");
    }

    @Test
    void aByteOrderMarkLeavesTheObjectsAsTheyAre() {
        Manifest marked = render(shop.template("a.yaml", "\uFEFFapiVersion: v1\nkind: Pod"))
                .manifests()
                .get(0);

        assertThat(marked.object()).isEqualTo(Map.of("apiVersion", "v1", "kind", "Pod"));
    }

    @Test
    void onlyEnabledSubchartsBringTheirDefinitions() {
        shop.metadata("dependencies: [{name: db, version: 1.x, condition: db.enabled}]")
                .file("crds/a.yaml", "metadata: {name: a}\r\n--- # next\r\nmetadata: {name: b}")
                .subchart(ChartFiles.named("db").file("crds/c.json", "{\"metadata\": {\"name\": \"c\"}}"));

        assertThat(shop.load().crds(Map.of())).extracting(Manifest::name).containsExactly("a", "b", "c");
        assertThat(shop.load().crds(Map.of("db", Map.of("enabled", false)))).hasSize(2);
    }

    @Test
    void aFaultInADefinitionIsNamedByItsLineInTheFile() {
        assertThatThrownBy(() ->
                        shop.file("crds/a.yaml", "a: 1\n---\nb: c: d").load().crds(Map.of()))
                .hasMessageStartingWith("shop/crds/a.yaml:3: ");
        assertThatThrownBy(() ->
                        shop.file("crds/a.yaml", "a: 1\n--- {b: 2}").load().crds(Map.of()))
                .hasMessage("shop/crds/a.yaml:2: only a comment may follow ---");
    }

    @Test
    void aGlobalNumberIsNamedWhereItIsSet() {
        shop.values("db: {}\nglobal: {id: 1000000}")
                .subchart(ChartFiles.named("db").template("a.yaml", "a: {{ .Values.global.id }}"));

        assertThat(render(shop).manifestText()).contains("a: 1e+06");
        assertThat(warnings).singleElement().asString().contains("the value global.id is printed");
    }

    @Test
    void theStoredChartGivesTheComputedValuesAgain() {
        shop.metadata("dependencies: [{name: db, version: 1.x, alias: store}]")
                .values("a: 1\nb: 2")
                .subchart(ChartFiles.named("db").values("size: 3"));
        Chart stored = render(request()).chart();
        Map<String, Object> given = Tree.copy(Map.of());
        given.put("a", null);

        assertThat(Coalescing.withDefaults(given, stored.values()))
                .isEqualTo(Map.of("b", 2.0, "store", Map.of("size", 3.0, "global", Map.of())));
        assertThat(Coalescing.overEarlier(given, Map.of("a", 1.0, "c", 4.0))).isEqualTo(Map.of("c", 4.0));
        assertThat(stored.metadata().dependencies())
                .extracting(Dependency::name)
                .containsExactly("store");
    }

    @Test
    void aNumberInExponentFormIsNamedOnce() {
        ChartFiles db = ChartFiles.named("db")
                .values("same: 123456789\nbuilds: [{id: 123456789}]")
                .template("a.yaml", "{{ range .Values.builds }}a: {{ .id | quote }}\nb: {{ .id }}{{ end }}")
                .template("b.yaml", "c: {{ .Values.same | int64 }}");

        assertThat(render(shop.subchart(db)).manifestText()).contains("a: \"1.23456789e+08\"", "c: 123456789");
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains(
                        "shop/charts/db/templates/a.yaml:1:", "the value db.builds[0].id is printed as 1.23456789e+08");
    }

    @Test
    void aFailureInATemplateNamesItsLineAndItsCallers() {
        shop.template("_a.tpl", "{{ define `tag` }}\n{{ required `set image.tag` .Values.tag }}{{ end }}")
                .template("a.yaml", "kind: Pod\n\ntag: {{ include `tag` . }}");

        assertThatThrownBy(() -> render(shop))
                .hasMessageStartingWith("shop/templates/_a.tpl:2:")
                .hasMessageContainingAll("set image.tag", "shop/templates/a.yaml:3:");
    }

    @Test
    void invalidOutputIsNamedByItsLineInTheWholeOutputAndNotQuoted() {
        shop.template("a.yaml", "\nkind: Pod\n---\nkind: Secret\npassword: hunter2: x\n");

        assertThatThrownBy(() -> render(shop))
                .isInstanceOf(InvalidManifestException.class)
                .hasMessageStartingWith("shop/templates/a.yaml as rendered:5: ")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void eachSchemaChecksItsOwnChartsValues() {
        String schema = "{\"properties\": {\"size\": {\"type\": \"integer\"}}}";
        shop.values("size: text").subchart(ChartFiles.named("db").file("values.schema.json", schema));
        Map<String, Object> wrong = Map.of("db", Map.of("size", "two"));

        assertThat(render(request()).manifests()).isEmpty();
        assertThat(render(request().values(wrong).skipSchemaValidation(true)).manifests())
                .isEmpty();
        assertThatThrownBy(() -> render(request().values(wrong)))
                .hasMessageContainingAll("shop/charts/db/values.schema.json", "db.size: ");
    }

    @Test
    void aDefaultThatBreaksASchemaIsNamedWhereItIsSet() {
        shop.values("db:\n  a: one")
                .subchart(ChartFiles.named("db")
                        .values("a: 1\n\nb: two")
                        .file("values.schema.json", "{\"patternProperties\": {\"^.$\": {\"type\": \"integer\"}}}"));

        assertThatThrownBy(() -> render(shop))
                .hasMessageContainingAll("shop/values.yaml:2: db.a: ", "shop/charts/db/values.yaml:3: db.b: ");
    }

    @Test
    void refusesAChartThatCannotBeInstalled() {
        assertRefused(shop.metadata("type: library"), "shop is a library chart");
        assertRefused(shop.metadata("dependencies: [{name: db}]"), "missing in charts/: db");
        assertRefused(shop.metadata("kubeVersion: <1.20"), "kubeVersion <1.20, which rules out Kubernetes v1.36.0");
        assertRefused(shop.metadata("").values("db: 1").subchart(ChartFiles.named("db")), "the value db must be a map");
    }

    @Test
    void aVendorsSuffixOnAGivenKubeVersionDoesNotMakeItAPrerelease() {
        shop.metadata("kubeVersion: '>=1.30'").template("a.yaml", "v: {{ .Capabilities.KubeVersion.Version }}");

        assertThat(render(request().capabilities(Capabilities.DEFAULT.withKubeVersion("1.34.0-gke.1")))
                        .manifestText())
                .contains("v: v1.34.0-gke.1");
    }

    @Test
    void recursionGoesAsDeepAsInHelmAndNoDeeper() {
        String countdown = "{{ define `down` }}{{ if . }}{{ include `down` (sub . 1) }}{{ end }}{{ end }}"
                + "a: b{{ include `down` %d }}";

        assertThat(render(shop.template("a.yaml", countdown.formatted(1000))).manifests())
                .hasSize(1);
        assertRefused(shop.template("a.yaml", countdown.formatted(1001)), "more than the limit of 1000 times");
        assertRefused(shop.values("t: '{{ tpl .Values.t . }}'").template("a.yaml", "{{ tpl .Values.t . }}"), "limit");
    }

    @Test
    void aFilePatternCannotNestWithoutBound() {
        assertRefused(shop.template("a.yaml", "{{ .Files.Glob (repeat 100000 `{`) }}"), "deeper than the limit of 200");
    }

    @Test
    void aliasesCannotMultiplyAChartWithoutBound() {
        String tenAliases = IntStream.range(0, 10)
                .mapToObj(i -> "{name: a, version: 1.x, alias: a" + i + "}")
                .collect(Collectors.joining(",", "dependencies: [", "]"));
        ChartFiles chart = ChartFiles.named("a");
        for (int level = 0; level < 9; level++) {
            chart = ChartFiles.named("a").metadata(tenAliases).subchart(chart);
        }

        assertRefused(chart, "over the limit of 1000 charts");
    }

    @Test
    void anInterruptEndsTheRender() {
        shop.template("a.yaml", "{{ lookup `` `` `` `` }}{{ range 9000000000 }}{{ end }}");
        RenderRequest.Builder request = request().lookup((version, kind, namespace, name) -> {
            Thread.currentThread().interrupt();
            return Map.of();
        });

        assertThatThrownBy(() -> render(request)).isInstanceOf(CancelledException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    private RenderRequest.Builder request() {
        return RenderRequest.of("r", shop.load());
    }

    private RenderedChart render(ChartFiles chart) {
        return render(RenderRequest.of("r", chart.load()));
    }

    private RenderedChart render(RenderRequest.Builder request) {
        return ChartRenderer.render(request.build(), Events.toLines(warnings::add));
    }

    private void assertRefused(ChartFiles chart, String message) {
        assertThatThrownBy(() -> render(chart))
                .isInstanceOf(BerthException.class)
                .hasMessageContaining(message);
    }
}
