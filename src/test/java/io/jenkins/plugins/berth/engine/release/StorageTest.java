package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class StorageTest {
    private final Site site = new Site();

    /** The file holds Secrets as Berth wrote them in format 1. It is never regenerated: a new format gets a new file. */
    @Test
    void secretsOfFormat1AreReadMaskedAndResumed() throws IOException {
        try (InputStream in = StorageTest.class.getResourceAsStream("format-1.yaml")) {
            for (Object secret : Yaml.readDocuments(new String(in.readAllBytes(), UTF_8), "format-1.yaml")) {
                Site.CLUSTER.create(MapEdits.with(Tree.of(secret).map(), site.namespace, "metadata", "namespace"));
            }
        }
        assertThat(site.releases.history(site.id, 0))
                .extracting(revision -> revision.status() + " " + revision.chart() + " "
                        + revision.provenance().build())
                .containsExactly(
                        "superseded shop-1.0.0 shop #1",
                        "deployed shop-1.0.0 shop #2",
                        "failed shop-1.0.0 shop #3",
                        "pending-upgrade shop-1.0.0 shop #4");
        assertThat(site.helmStatuses()).hasSize(4);
        assertThat(site.releases.diff(site.id, 1, 2).text()).contains("- data.message: one", "+ data.message: ****");
        assertThat(failure(() -> site.deploy("{}", options().operationId("build-3")))
                        .cause())
                .contains("Bad_");

        Deployment resumed = site.deploy("{}", options().operationId("build-4"));
        assertThat(resumed.revision().number()).isEqualTo(4);
        assertThat(resumed.hooks()).extracting(HookRun::succeeded).containsExactly(true);
        assertThat(site.log).noneMatch(line -> line.startsWith("Running"));
        assertThat(site.messages()).isEqualTo(Map.of("a", "four"));
    }

    @Test
    void fieldsAndMetadataThatBerthDoesNotKnowAreKept() {
        site.deploy("{}");
        Records.overwrite(
                site,
                1,
                MapEdits.with(
                        MapEdits.with(Records.read(site, 1), 12_345_678_901_234_567L, "future"), "x", "info", "mood"));
        Site.CLUSTER.patch(
                Records.ref(site, 1), Patch.merge(Map.of("metadata", Map.of("annotations", Map.of("backup", "yes")))));

        site.deploy("{message: two}");
        site.rollback(1);

        assertThat(Tree.of(Records.read(site, 1), "info").map())
                .containsEntry("mood", "x")
                .containsEntry("status", "superseded");
        assertThat(Records.read(site, 1)).containsEntry("future", 12_345_678_901_234_567L);
        assertThat(Records.read(site, 3)).containsKey("future");
        assertThat(site.records().get(0).getMetadata().getAnnotations()).containsEntry("backup", "yes");
    }

    @Test
    void aRecordInANewerFormatIsRefusedAndNotRewritten() {
        site.deploy("{}");
        Map<String, Object> record = Records.read(site, 1);
        Map<String, Object> stamp = Map.of("name", ".berth/revision.json", "data", Records.base64("{\"format\": 2}"));
        for (Map<String, Object> newer : List.of(
                MapEdits.with(record, List.of(stamp), "chart", "files"),
                MapEdits.with(record, "v3", "chart", "metadata", "apiVersion"))) {
            Records.overwrite(site, 1, newer);
            assertRefusedAsNewer();
        }
        Records.overwrite(site, 1, record);
        Site.CLUSTER.create(Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Secret",
                "type",
                "helm.sh/release.v2",
                "metadata",
                Map.of(
                        "name",
                        "sh.helm.release.v2.shop.v2",
                        "namespace",
                        site.namespace,
                        "labels",
                        Map.of("owner", "helm", "name", "shop", "version", "2", "status", "deployed"))));
        assertRefusedAsNewer();
    }

    private void assertRefusedAsNewer() {
        var before = site.records();
        assertThat(failure(() -> site.deploy("{message: new}")).cause()).contains("newer format", "upgrade Berth");
        assertThat(failure(site::uninstall).cause()).contains("newer format");
        assertThat(site.records()).isEqualTo(before);
    }

    @Test
    void aDamagedRecordIsNamedAndHidesNoOther() {
        site.deploy("{}");
        site.deploy("{message: two}");
        Site.CLUSTER.patch(Records.ref(site, 1), Patch.merge(Map.of("stringData", Map.of("release", "not base64!"))));

        assertThat(site.releases.history(site.id, 0))
                .extracting(Revision::chartName)
                .containsExactly("", "shop");
        assertThat(failure(() -> site.rollback(1)).cause()).contains("cannot be read", "sh.helm.release.v1.shop.v1");
        site.deploy("{message: three}");
        site.uninstall();
        assertThat(site.statuses()).isEmpty();
    }

    @Test
    void aRecordOverTheLimitIsRefusedBeforeAnyChangeNamingTheStrayFile() {
        byte[] noise = new byte[900 * 1024];
        new Random(1).nextBytes(noise);
        Chart chart = Shop.copy().file("shop-0.9.0.tgz", noise).load();

        Deployment refused =
                failure(() -> site.releases.install(chart, site.request("{}").build()));

        assertThat(refused.cause()).contains("1 MiB", "as stored: shop-0.9.0.tgz (", ".helmignore");
        assertThat(site.statuses()).isEmpty();
        assertThat(site.messages()).isEmpty();
    }
}
