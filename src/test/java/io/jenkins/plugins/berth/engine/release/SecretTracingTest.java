package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.ClusterLookup;
import io.jenkins.plugins.berth.engine.chart.RenderRequest;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.mask.SecretTracer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No secret is shown, whatever a chart makes of it, and all else still is. */
@Execution(ExecutionMode.CONCURRENT)
class SecretTracingTest {
    private static final String SECRET = "Summer&Sun2024";
    private static final String OLD_SECRET = "Winter&Snow1999";
    private static final String PASSPHRASE =
            "correct horse battery staple with twelve further words that carry it well beyond the eightieth column";
    private static final List<String> SPELLINGS = List.of(
            "toJson",
            "html",
            "js | html",
            "upper",
            "b32enc",
            "b64enc | b64enc",
            "sha256sum",
            "printf \"%x\"",
            "splitList \"\" | reverse | join \"\"",
            "replace \"u\" \"-_-\"",
            "trunc 3",
            "len",
            "encryptAES \"key\"");

    private final Site site = new Site();

    @TempDir
    Path folder;

    @Test
    void everyFieldThatDependsOnASecretIsHiddenInEveryOperation() {
        Chart chart = spelling().load();

        ReleasePlan plan = site.releases.plan(chart, request("color: blue", SECRET));
        Deployment installed = site.releases.upgrade(chart, request("color: blue", SECRET));
        List<String> first = derived();
        Deployment upgraded = site.releases.upgrade(chart, request("color: red", OLD_SECRET));
        List<String> second = derived();

        for (ReleaseDiff diff :
                List.of(plan.diff(), installed.diff(), upgraded.diff(), site.releases.diff(site.id, 1, 2))) {
            assertThat(spelt(diff)).hasSize(SPELLINGS.size()).allSatisfy(field -> {
                assertThat(field.after()).matches("\"?\\*{4}\"?|\"\\\\\"\\*{4}\\\\\"\"");
                assertThat(field.before()).isIn(null, field.after());
            });
        }
        assertThat(upgraded.diff().text()).contains("- data.color: blue", "+ data.color: red", "-   color = blue");
        assertThat(installed.manifest()).contains("user = app", "password = ****", "color = blue");
        assertThat(installed.notes()).isEqualTo("Log in with **** as app.");
        List<Object> shown = new ArrayList<>(List.of(plan, installed, upgraded, site.releases.status(site.id, 1)));
        shown.add(site.releases.plan(
                RollbackRequest.toRevision(site.id, 1, options().build())));
        shown.add(site.rollback(1));
        shown.add(site.releases.get(site.id, 0).masked().json());
        Site.CLUSTER.delete(settings());
        shown.add(site.releases.drift(site.id));
        shown.add(site.uninstall());
        assertThat(shown.toString() + site.log)
                .doesNotContain(first)
                .doesNotContain(second)
                .doesNotContain("\uE000");
    }

    @Test
    void aPassphraseThatToYamlFoldsIsHidden() {
        Chart chart =
                chartOf("config: |\n    {{- toYaml .Values | nindent 4 }}").load();

        Deployment installed = site.releases.upgrade(chart, request("color: blue", PASSPHRASE));

        assertThat(site.configMap("settings").getData().get("config"))
                .doesNotContain(PASSPHRASE)
                .contains("column");
        assertThat(installed.toString()).contains("color: blue").doesNotContain("horse", "twelve", "column");
    }

    @Test
    void theSideThatHelmMadeIsHiddenAndItsOtherValuesAreNot() {
        helmInstalls(spelling());
        List<String> old = derived();
        // The new chart no longer has the fields, so it cannot tell which of them were secret.
        Chart mended = chartOf("color: {{ .Values.color }}").load();

        ReleasePlan plan = site.releases.plan(mended, request("color: red", SECRET));
        Deployment upgraded = site.releases.upgrade(mended, request("color: red", SECRET));
        site.releases.upgrade(mended, site.request("color: green").build());

        for (ReleaseDiff diff : List.of(plan.diff(), upgraded.diff(), site.releases.diff(site.id, 1, 2))) {
            assertThat(diff.text()).contains("- data.color: blue", "user = app").doesNotContain(old);
        }
        assertThat(List.of(site.releases.status(site.id, 1), site.rollback(1), site.releases.diff(site.id, 3, 4))
                        .toString())
                .doesNotContain(old);
    }

    @Test
    void whatASubchartsTemplateSuppliedIsShownOnTheSideThatHelmMade() {
        ChartFiles parent = chartOf("size: '{{ include `size` . }}'\n  p: {{ b32enc .Values.password }}")
                .subchart(ChartFiles.named("lib")
                        .template(
                                "_size.tpl",
                                "{{ define `size` }}{{ if .Values.color }}128Mi{{ else }}1Gi{{ end }}{{ end }}"));
        helmInstalls(parent);

        assertThat(site.releases
                        .plan(parent.load(), request("{}", SECRET))
                        .diff()
                        .text())
                .contains("- data.size: 128Mi", "- data.p: ****");
    }

    @Test
    void aSecretThatHelmSetsLaterAtAMarkedPathIsHiddenInASubchartToo() {
        ChartFiles parent = ChartFiles.named("parent").subchart(spelling());
        site.releases.upgrade(
                parent.load(),
                site.request("app: {color: red}")
                        .secretValue("app.password", SECRET)
                        .build());

        site.helm("upgrade", "shop", parent.writeIn(folder), "--set", "app.color=blue,app.password=" + OLD_SECRET)
                .succeeded();

        assertThat(site.releases.diff(site.id, 1, 2).text())
                .contains("+ data.color: blue", "+ data.spelt4: ****")
                .doesNotContain(derived());
    }

    @Test
    void aPasswordChangedByHandIsHiddenInDriftAndAnotherEditIsShown() {
        site.releases.upgrade(spelling().load(), request("color: blue", SECRET));
        String ini = site.configMap("settings").getData().get("ini");

        edit(Map.of("ini", ini.replace("blue", "pink")));
        assertThat(site.releases.drift(site.id).text())
                .contains("+   color = pink")
                .doesNotContain("Sun");

        edit(Map.of("ini", "user = app\npassword = by-hand\n", "spelt0", "by-hand"));
        assertThat(site.releases.drift(site.id).text())
                .contains("+ data.spelt0: ****")
                .doesNotContain("hand");
    }

    @Test
    void namesKeysAndRefusalsThatDependOnASecretAreHidden() {
        String derived = "{{ .Values.password | b32enc | lower | trimAll \"=\" }}";
        ChartFiles chart = chartOf(derived + ": key")
                .template("named.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: \"of-" + derived + "\"}}");
        Deployment installed = site.releases.upgrade(chart.load(), request("{}", SECRET));
        String text = site.configMap("settings").getData().keySet().iterator().next();

        chart.template(
                "refused.yaml",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: r, labels: {a: \"{{ .Values.password | sha256sum }}!\"}}}");
        Deployment refused = failure(() -> site.releases.upgrade(chart.load(), request("{}", SECRET)));

        assertThat(installed.manifest()).contains("name: of-****");
        assertThat(refused.cause()).contains("Invalid value: \"****!\"");
        assertThat(List.of(installed, refused, site.log, site.releases.history(site.id, 0))
                        .toString())
                .doesNotContain(text);
    }

    @Test
    void aRefusalThatHelmStoredIsHiddenInHistoryAndList() {
        ChartFiles chart = chartOf("a: b")
                .template(
                        "b.yaml",
                        "{apiVersion: v1, kind: ConfigMap, metadata: {name: b, labels: {a: '{{ .Values.password }}'}}}");
        site.releases.upgrade(chart.load(), request("{}", "fine-as-a-label"));
        site.helm("upgrade", "shop", chart.writeIn(folder), "--set", "password=" + OLD_SECRET);

        assertThat(site.helm("history", "shop").succeeded()).contains("Snow");
        assertThat(List.of(
                        site.releases.history(site.id, 0),
                        site.releases.list(
                                ListRequest.inNamespace(site.namespace).build())))
                .allSatisfy(shown -> assertThat(shown.toString())
                        .contains("Invalid value: \"****\"")
                        .doesNotContain("Snow"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "{{ fail (print `no good: ` (b32enc .Values.password)) }}; no good: ****",
                "{{ if contains `&` .Values.password }}{{ fail (print `no good: ` (b32enc .Values.password)) }}{{ end }}; no good: ****",
                "{{ if contains `&` .Values.password }}{{ fail `leave the ampersand out` }}{{ end }}; leave the ampersand out",
                "{{ .Values.absent.key }}; nil pointer evaluating interface {}.key"
            })
    void aTemplatesErrorKeepsItsWordsAndLosesTheSecret(String template, String ending) {
        Chart chart = ChartFiles.named("app").template("a.yaml", template).load();

        assertThat(failure(() -> Releases.preview(chart, request("{}", SECRET), site.events))
                        .cause())
                .startsWith("app/templates/a.yaml:1:")
                .endsWith(ending);
    }

    @Test
    void aChartThatRefusesTheStandInStillHidesTheSecret() {
        Chart chart = spelling()
                .template("check.yaml", "{{ if not (contains `&` .Values.password) }}{{ fail `weak` }}{{ end }}")
                .load();

        Deployment installed = site.releases.upgrade(chart, request("color: blue", SECRET));

        assertThat(installed.toString()).contains("color = blue").doesNotContain(derived());
    }

    @Test
    void aPasswordThatTheChartLooksUpIsHidden() {
        Chart chart = chartOf(
                        "kept: '{{ dig `data` `p` `` (lookup `v1` `Secret` .Release.Namespace `s`) | b64dec | upper }}'")
                .template(
                        "s.yaml",
                        "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {p: '{{ .Values.password }}'}}")
                .load();
        site.releases.upgrade(chart, request("{}", "a&b&c"));

        Deployment upgraded = site.releases.upgrade(chart, request("{}", "d&e&f"));

        assertThat(site.configMap("settings").getData()).containsEntry("kept", "A&B&C");
        assertThat(upgraded.toString()).doesNotContain("A&B&C");
    }

    @Test
    void shortValuesAndNumbersAtSecretPathsAreHiddenOnlyWhereTheyAreUsed() {
        Chart chart = chartOf("pin: '{{ .Values.vault.pin }}'\n  size: '{{ .Values.vault.size }}'\n  open: '1'")
                .load();

        Deployment installed = site.releases.upgrade(
                chart,
                site.request("vault: {pin: 73519012, size: 1, on: true}")
                        .secretPath("vault")
                        .build());

        assertThat(installed.diff().text()).contains("data.pin: ****", "data.size: ****", "data.open: \"1\"");
        assertThat(site.log.toString()).contains("vault.pin is printed as ****").doesNotContain("3519");
    }

    @Test
    void aPathWithNoValueIsRefusedAndASchemaNamesTheSecretAsTheOrigin() {
        Chart chart = chartOf("a: b")
                .values("password: default")
                .file("values.schema.json", "{\"properties\": {\"password\": {\"maxLength\": 7}}}")
                .load();

        assertThat(failure(() -> site.releases.upgrade(
                                chart,
                                site.request("password: x")
                                        .secretPath("pasword")
                                        .build()))
                        .cause())
                .contains("pasword is marked as secret, but no value is set there");
        assertThat(failure(() -> site.releases.upgrade(chart, request("{}", SECRET)))
                        .cause())
                .contains("secret value: password:");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kind: Secret\nmetadata: {name: s}\nstringdata: {p: hunter2}",
                "kind: Secret\nmetadata: {name: s, stringData: {p: hunter2}}",
                "kind: Secret\nmetadata: {name: s, labels: {stringData: {p: hunter2}}}",
                "kind: Secret\nmetadata: {name: s}\nstringData:\np: hunter2",
                "kind: Secret\nmetadata: {name: s}\nstringData: [{p: hunter2}]",
                "kind: secret\nmetadata: {name: s}\ndata: {p: hunter2}",
                "kind: Secert\nmetadata: {name: s}\nstringData: {p: hunter2}",
                "kind: List\nitems: [{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {p: hunter2}}]",
                "kind: Wrapper\nmetadata: {name: s}\nspec: {manifest: {kind: Secret, data: {p: hunter2}}}"
            })
    void aSecretsDataIsHiddenHoweverItIsMisspeltOrWrapped(String body) {
        Chart chart = ChartFiles.named("app")
                .template("s.yaml", "apiVersion: v1\n" + body)
                .load();

        Deployment preview = Releases.preview(chart, site.request("{}").build(), site.events);

        assertThat(List.of(preview.diff().text(), preview.manifest()))
                .allSatisfy(text -> assertThat(text).contains("****").doesNotContain("hunter2"));
    }

    @Test
    void aDeployWithoutSecretsRendersOnce() {
        List<String> asked = new ArrayList<>();
        ClusterLookup lookup = (version, kind, namespace, name) -> {
            asked.add(name);
            return Map.of();
        };
        Chart chart = chartOf("a: '{{ lookup `v1` `Pod` `` .Values.name }}'").load();
        Map<String, Object> values = Map.of("name", "web");

        new SecretTracer(new Mask().add(List.of(SECRET)), site.id, chart, values, List.of())
                .render(RenderRequest.of("shop", chart).values(values).lookup(lookup), lookup, site.events);

        assertThat(asked).containsExactly("web");
    }

    private DeployRequest request(String values, String password) {
        return site.request(values).secretValue("password", password).build();
    }

    private void helmInstalls(ChartFiles chart) {
        site.helm("install", "shop", chart.writeIn(folder), "--set", "color=blue,password=" + OLD_SECRET)
                .succeeded();
    }

    private ObjectRef settings() {
        return new ObjectRef("v1", "ConfigMap", site.namespace, "settings");
    }

    private void edit(Map<String, Object> data) {
        Site.CLUSTER.patch(settings(), Patch.merge(Map.of("data", data)));
    }

    /** What the chart has made of the password in the cluster, less what is too short to look for. */
    private List<String> derived() {
        List<String> texts = site.configMap("settings").getData().entrySet().stream()
                .filter(entry ->
                        entry.getKey().startsWith("spelt") && entry.getValue().length() > 3)
                .map(entry -> entry.getValue().replace("\"", ""))
                .toList();
        assertThat(texts).hasSize(SPELLINGS.size() - 2);
        return texts;
    }

    private static List<FieldChange> spelt(ReleaseDiff diff) {
        return diff.objects().stream()
                .flatMap(object -> object.fields().stream())
                .filter(field -> field.path().startsWith("data.spelt"))
                .toList();
    }

    private static ChartFiles spelling() {
        StringBuilder data = new StringBuilder(
                """
                color: {{ .Values.color }}
                  ini: |
                    user = app
                    password = {{ html .Values.password }}
                    color = {{ .Values.color }}
                """);
        for (int i = 0; i < SPELLINGS.size(); i++) {
            data.append("  spelt" + i + ": {{ .Values.password | " + SPELLINGS.get(i) + " | quote }}\n");
        }
        return chartOf(data.toString()).template("NOTES.txt", "Log in with {{ b32enc .Values.password }} as app.");
    }

    private static ChartFiles chartOf(String data) {
        return ChartFiles.named("app")
                .template(
                        "settings.yaml",
                        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata:\n  " + data + "\n");
    }
}
