package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Execution(ExecutionMode.CONCURRENT)
class HelmInteropTest {
    private final Site site = new Site();

    @TempDir
    Path folder;

    @Test
    void helmAndBerthTakeTurnsStartingWithHelm() {
        site.helm("install", "shop", Shop.FILES.writeIn(folder), "--set", "maps={a,b}")
                .succeeded();
        site.deploy("{maps: [b, c], message: berth}");
        assertThat(site.messages()).isEqualTo(Map.of("b", "berth", "c", "berth"));
        site.helm("rollback", "shop").succeeded();
        assertThat(site.messages()).isEqualTo(Map.of("a", "hello", "b", "hello"));
        assertThat(site.releases.history(site.id, 0))
                .extracting(Revision::description)
                .containsExactly("Install complete", "Upgrade complete", "Rollback to 1");
        site.helm("uninstall", "shop").succeeded();
        assertThat(site.messages()).isEmpty();
    }

    @Test
    void provenanceOutlivesHelmsRewritesAndIsNotCopiedByItsRollback() {
        Provenance ana = new Provenance("ana", "shop #1", "https://ci.example.org/job/shop/1/", "0a1b2c");
        site.deploy("{}", options().provenance(ana));
        site.helm("upgrade", "shop", Shop.FILES.writeIn(folder), "--set", "message=helm")
                .succeeded();
        site.helm("rollback", "shop", "1").succeeded();
        assertThat(site.releases.history(site.id, 0))
                .extracting(Revision::provenance)
                .containsExactly(ana, Provenance.UNKNOWN, Provenance.UNKNOWN);

        site.rollback(2);
        assertThat(site.messages()).isEqualTo(Map.of("a", "helm"));
        site.uninstall();
        assertThat(site.helm("list", "-q").succeeded()).isBlank();
    }

    @Test
    void berthStoresWhatHelmStores() throws IOException {
        Path chart = Shop.copy()
                .file("files/motd.txt", "hi")
                .file("values.schema.json", "{}")
                .writeIn(folder);
        String values =
                "{password: x, extra: {n: 5}, hooks: [{name: h, instant: true, weight: 2, events: pre-install}]}";
        site.helm("install", "shop", chart, "-f", Files.writeString(folder.resolve("v.yaml"), values))
                .succeeded();
        Map<String, Object> helms = site.releases.get(site.id, 1).json();
        site.uninstall();

        site.releases.install(Chart.load(chart), site.request(values).build());

        assertThat(timeless(site.releases.get(site.id, 1).json())).isEqualTo(timeless(helms));
        assertThat(site.records().get(0).getType()).isEqualTo("helm.sh/release.v1");
    }

    @Test
    void aHelm3ReleaseUpgradesCleanlyAndLosesTheFieldsThatTheChartDropped() {
        String old = "extra.gone=x,web.image=web:1,web.env[0].name=GONE,web.env[0].value=x";
        site.run(Program.HELM_3, "install", "shop", Shop.FILES.writeIn(folder), "--set", old)
                .succeeded();
        Site.CLUSTER.patch(
                new ObjectRef("v1", "ConfigMap", site.namespace, "a"),
                Patch.merge(Map.of("data", Map.of("theirs", "x"))));
        DeployRequest.Builder request = site.request("{message: new, web: {image: 'web:2'}}");

        assertThat(site.releases.plan(Shop.CHART, request.build()).diff().text())
                .contains("- data.gone: x", "env[name=GONE].value: x", "image: web:2")
                .doesNotContain("theirs");
        site.deploy(request);

        assertThat(site.configMap("a").getData()).isEqualTo(Map.of("message", "new", "theirs", "x"));
        var container = Site.CLIENT
                .apps()
                .deployments()
                .inNamespace(site.namespace)
                .withName("web")
                .get()
                .getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .get(0);
        assertThat(container.getImage()).isEqualTo("web:2");
        assertThat(container.getEnv()).isEmpty();

        site.run(Program.HELM_3, "upgrade", "shop", Shop.FILES.writeIn(folder), "--set", "message=three,extra.again=x")
                .succeeded();
        site.deploy("{message: four}");
        assertThat(site.configMap("a").getData()).isEqualTo(Map.of("message", "four", "theirs", "x"));
    }

    private static String timeless(Map<String, Object> record) {
        return Json.write(record, Json.Option.INDENTED).replaceAll("\"\\d{4}-\\d\\d-\\d\\dT[^\"]*\"", "TIME");
    }

    @ParameterizedTest
    @EnumSource(names = {"HELM", "HELM_3"})
    void aSecretThatHelmQuotedInAFailureIsNotShown(Program helm) {
        Path chart = ChartFiles.named("shop")
                .template(
                        "login.yaml",
                        "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {word: hunter2, pin: {{ .Values.pin }} }}")
                .writeIn(folder);
        site.run(helm, "install", "shop", chart, "--set", "pin=none").succeeded();
        site.run(helm, "upgrade", "shop", chart, "--set", "pin=73519046").failed();

        assertThat(site.releases.get(site.id, 2).json().get("info").toString()).contains("73519046");
        assertThat(List.of(
                        site.releases.history(site.id, 0).get(1),
                        site.releases.status(site.id, 2).revision(),
                        site.releases
                                .list(ListRequest.inNamespace(site.namespace).build())
                                .releases()
                                .get(0)))
                .extracting(Revision::description)
                .allSatisfy(description -> assertThat(description)
                        .startsWith("Upgrade \"shop\" failed")
                        .contains("Secret")
                        .doesNotContain("73519046", Records.base64("hunter2")));
    }
}
