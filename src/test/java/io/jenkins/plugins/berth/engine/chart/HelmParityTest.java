package io.jenkins.plugins.berth.engine.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One small chart for each rule of Helm's that is easy to get wrong, held against the real Helm. */
@Execution(ExecutionMode.CONCURRENT)
class HelmParityTest {
    private final ChartFiles shop = ChartFiles.named("shop");

    @TempDir
    Path folder;

    @Test
    void documentsKeepTheirWhiteSpaceAndComeInInstallOrder() throws IOException {
        shop.template("a.yaml", "\n\n---\nkind: Zebra\n\n\n---  \n\n  kind: Service\n---\n# only a comment\n---\n")
                .template("b.yaml", "---\n---\nkind: Apple\n---\n---\nkind: Secret\n--- # note\nkind: Service\n\n\n")
                .template("c.yaml", " \n\u00A0\n")
                .template("d.txt", "Kind: Namespace\n---kind: Zebra\n...\n")
                .template("e/_partial.yaml", "kind: Never")
                .template("e/NOTES.txt", "not: [yaml")
                .file("crds/b.YML", "kind: CustomResourceDefinition\n---\n# {{ not a template }}\n\n")
                .file("crds/README.md", "text");

        assertThat(same("")).containsSubsequence("Namespace", "Secret", "Service", "Apple", "Zebra");
    }

    @Test
    void hooksComeLastAndUnknownOnesAreDropped() throws IOException {
        String hook = "kind: %s\nmetadata: {annotations: {helm.sh/hook: '%s', helm.sh/hook-weight: 1}}\n\n";
        shop.template("a.yaml", hook.formatted("Job", "Pre-Install, post-upgrade"))
                .template("b.yaml", hook.formatted("Secret", "test-success"))
                .template("c.yaml", hook.formatted("Pod", "pre-install,crd-install"));

        assertThat(same("")).startsWith("\n---").doesNotContain("crd-install");
    }

    @Test
    void filesAsPeopleSaveThemAreNeitherMisreadNorRefused() throws IOException {
        shop.file("Chart.yaml", "\uFEFF# 商店\r\napiVersion: v2\r\nname: shop\r\ndescription: Лавка\r\nversion: 1.0.0")
                .file(".helmignore", "\uFEFFignored\r\n")
                .values("\uFEFFgreeting: مرحبا\r\ntext: |\r\n  one\r\n  two")
                .template("a.yaml", "\uFEFFkind: A\r\nx: {{ .Values.greeting }}\r\n---\r\nkind: B\r\n{{- /* c */}}\r\n")
                .template("b.yaml", "\uFEFF{{/* nothing but a comment */}}")
                .file("ignored", "")
                .file("marked.txt", "\uFEFFtext")
                .subchart(ChartFiles.named("db").values("# comments only").showing(".Values"))
                .showing("list .Values .Chart.Description .Files");

        assertThat(same("# comments only\r\n")).doesNotContain("\uFEFF").contains("مرحبا", "Лавка", "one\\ntwo");
    }

    @Test
    void nullRemovesASubchartsDefault() throws IOException {
        ChartFiles db = ChartFiles.named("db")
                .values("byParent: 1\nbyUser: 2\nkept: 3\nown: null\nprobe: {http: {path: /}, tcp: null}")
                .showing(".Values");
        shop.metadata("dependencies: [{name: db, version: 1.x}]")
                .values("db: {byParent: null}")
                .subchart(db);

        assertThat(same("db: {byUser: null, unknown: null, probe: {http: null}}"))
                .contains("\"kept\":3")
                .doesNotContain("\"byUser\":2", "path");
    }

    @Test
    void importsToOnePlaceLeakIntoTheFirstTableUnlessItIsEmpty() throws IOException {
        shop.metadata(
                        """
                        dependencies:
                        - name: db
                          version: 1.x
                          import-values:
                          - {child: empty, parent: one}
                          - {child: extra, parent: one}
                          - {child: full, parent: two}
                          - {child: extra, parent: two}
                        """)
                .subchart(ChartFiles.named("db").values("empty: {}\nfull: {a: 1}\nextra: {b: 2}"))
                .showing(".Values");

        assertThat(same("")).contains("\"empty\":{}", "\"full\":{\"a\":1,\"b\":2}");
    }

    @Test
    void builtInObjectsHaveHelmsFieldsAndTypes() throws IOException {
        shop.metadata(
                        """
                        description: "two\\tlines\\nand a soft\\u00ADhyphen"
                        appVersion: 1.123456789
                        keywords: [1.0, yes]
                        maintainers: [{name: Team}]
                        annotations: {n: 010}
                        dependencies: [{name: db, version: '*', alias: store, tags: [t], import-values: [x]}]
                        """)
                .values("a: {b: 1}")
                .subchart(ChartFiles.named("db").showing("list .Chart .Template .Release"))
                .showing("list .Chart .Subcharts.store.Values .Subcharts.store.Chart.Name (keys . | sortAlpha)")
                .showing("list .Chart.Annotations.none (typeOf .Chart.Annotations) (typeOf .Release.Revision)")
                .showing("list .Values.AsMap .Values.YAML (.Values.Table \"a\") (.Values.PathValue \"a.b\")")
                .showing("list .Capabilities.KubeVersion .Capabilities.APIVersions (lookup \"v1\" \"Pod\" \"\" \"\")")
                .showing("list (toString .Capabilities.KubeVersion) .Capabilities.KubeVersion.String")
                .showing("semverCompare \"4.2.0\" .Capabilities.HelmVersion.Version")
                .template("types.yaml", "# {{ range . }}{{ typeOf . }} {{ end }}{{ .Capabilities.KubeVersion }}");

        assertThat(same("")).contains("1.1234568", "shop/charts/store/templates");
    }

    @Test
    void filesAreFoundByHelmsPatterns() throws IOException {
        for (String name : List.of("a.txt", "c/a.txt", "c/b.ini", "c/d/e.txt", "c/d/f/g.ini", "c/é.txt", "x{y}")) {
            shop.file(name, name + "\nline 2\n");
        }
        for (String pattern : List.of(
                "*",
                "**",
                "c/*",
                "c/**",
                "**.txt",
                "**/*.txt",
                "c/**/*.txt",
                "c/**/a.txt",
                "c/d/?.txt",
                "c/[a-b].*",
                "c/d/[!a].*",
                "[!a].*",
                "c/*.{txt,ini}",
                "{a,c/{a,d/e}}.txt",
                "x\\{y\\}",
                "[",
                "",
                "./a.txt",
                "c/*/*")) {
            shop.template(
                    "glob" + pattern.hashCode(),
                    "# " + pattern + "{{ range $n, $_ := .Files.Glob `" + pattern + "` }} {{ $n }}{{ end }}");
        }
        shop.file("binary", new byte[] {(byte) 0xFF, 0, (byte) 0xC3})
                .showing("list (.Files.Get `binary` | b64enc) (.Files.GetBytes `a.txt`) (.Files.Get `../x`)")
                .showing("list (.Files.Lines `a.txt`) (.Files.Lines `none`) (.Files.Get `values.yaml`)")
                .showing("list (.Files.Glob `c/*`).AsConfig (.Files.Glob `b*`).AsSecrets (.Files.Glob `z`).AsConfig");

        assertThat(same("")).contains("/wDD");
    }

    @ParameterizedTest
    @ValueSource(strings = {"*.txt\n/b.ini\nd/\n c/[^x].md \n", "!*.yaml", "b.ini/\n*/d"})
    void ignoreRulesAreHelms(String rules) throws IOException {
        for (String name : List.of("a.txt", "b.ini", "c/a.txt", "c/b.ini", "c/d/e", "c/x.md", "c/y.md", "d")) {
            shop.file(name, "");
        }

        same(shop.file(".helmignore", rules).showing(".Files"), "");
    }

    @Test
    void templatesRunInHelmsOrderAndShareTheirChanges() throws IOException {
        String note = "# {{ .Values.global.log.last }}{{ $_ := set .Values.global.log `last` .Template.Name }}"
                + "{{ include `who` . }} {{ .mark }}{{ $_ := set . `mark` 1 }}";
        ChartFiles library = ChartFiles.named("library")
                .metadata("type: library")
                .template("_a.tpl", "{{ define `who` }}library{{ end }}{{ define `only` }}here{{ end }}")
                .template("skipped.yaml", "{{ broken");
        shop.values("global: {log: {last: none}}")
                .subchart(library)
                .subchart(ChartFiles.named("db").template("a.yaml", note))
                .template("_a.tpl", "{{ define `who` }}a{{ end }}")
                .template("_b.tpl", "{{ define `who` }}b{{ end }}")
                .template("a.yaml", note)
                .template("b.yaml", note)
                .template("c/d.yaml", note)
                .showing("list (include `only` .) (include (print .Template.BasePath `/b.yaml`) .)");

        assertThat(same("")).contains("here");
    }

    @Test
    void tplSeesDefinitionsAndKeepsItsOwn() throws IOException {
        shop.template("_a.tpl", "{{ define `name` }}outer{{ .none }}{{ end }}")
                .showing("tpl `{{ include \"name\" . }} {{ .Template.Name }} <no value>` .")
                .showing(
                        "list (tpl `{{ define \"name\" }}inner{{ end }}{{ include \"name\" . }}` .) (include `name` .)")
                .showing(
                        "list (tpl `` .) (tpl `{{ . }}` 1) (len (include `name` .)) (required `r` 0) (required `r` list)");

        assertThat(same("")).contains("inner");
    }

    @Test
    void aSubchartsApiVersionAndKubeVersionAreNotChecked() throws IOException {
        shop.subchart(ChartFiles.named("db")
                .file("Chart.yaml", "apiVersion: apps/v1\nname: db\nversion: 1.0.0\nkubeVersion: <1.0")
                .showing(".Chart.APIVersion"));

        assertThat(same("")).contains("apps/v1");
    }

    @Test
    void aDependencyWhoseVersionDoesNotFitKeepsItsOwnName() throws IOException {
        shop.file("Chart.yaml", "name: shop\nversion: 1.0.0")
                .file(
                        "requirements.yaml",
                        """
                        dependencies:
                        - {name: db, version: 2.x, alias: store, condition: off}
                        - {name: cache, alias: memory}
                        - {name: queue, version: 9, condition: 'missing, queue.enabled,queue.active'}
                        """)
                .values("queue: {enabled: true, active: false}");
        for (String name : List.of("db", "cache", "queue")) {
            shop.subchart(ChartFiles.named(name).showing(".Chart.Name").file("crds/a.json", "{}"));
        }
        shop.file(".helmignore", "charts/cache/crds\ncharts/queue/crds");

        assertThat(same("")).contains("shop/charts/db/crds/a.json").doesNotContain("store", "queue");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "just text",
                "- a list",
                "a: b: c",
                "kind: [Pod]",
                "metadata: text",
                "metadata: {annotations: {a: {}}}",
                "a: .nan",
                "{{ required `m` `` }}",
                "{{ include `none` . }}",
                "{{ .Capabilities.None }}",
                "{{ env `HOME` }}",
                "{{ .Files.Lines `empty` }}",
                "a: {{ `/w==` | b64dec }}"
            })
    void refusesWhatHelmRefuses(String template) throws IOException {
        HelmOracle.compare(shop.file("empty", "").template("a.yaml", template), "", folder)
                .failed();
    }

    private String same(String values) throws IOException {
        return same(shop, values);
    }

    private String same(ChartFiles chart, String values) throws IOException {
        return HelmOracle.compare(chart, values, folder).succeeded();
    }
}
