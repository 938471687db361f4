package io.jenkins.plugins.berth.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.Eventually;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the commands print, against what the real Helm prints of the same releases. */
@Execution(ExecutionMode.CONCURRENT)
class HelmOutputTest {
    private static final Workplace HERE = new Workplace();
    private static final String TIME =
            "\\w{3} \\w{3} [ \\d]\\d [\\d:]{8} \\d{4}|\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(Z|[+-][\\d:]{5})";

    @BeforeAll
    static void deploy() {
        HERE.helm("install shop CHART --set greeting=one,extra.count=12345678 -l team=a")
                .succeeded();
        HERE.berth("upgrade shop CHART --reuse-values --set greeting=<two>").succeeded();
        HERE.berth("test shop").succeeded();
        awaitNextSecond();
        HERE.berth("install plain CHART").succeeded();
        awaitNextSecond();
        HERE.berth("install gone CHART").succeeded();
        HERE.berth("uninstall gone --keep-history").succeeded();
    }

    /** Within one second Helm's {@code list --date} goes by name, and ours still by time. */
    private static void awaitNextSecond() {
        long second = Instant.now().getEpochSecond();
        Eventually.holds("the next second", () -> Instant.now().getEpochSecond() > second);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "list",
                "ls -o json --deployed",
                "list -o yaml -dr",
                "list -q --uninstalled",
                "list -q -o json -f ^sh",
                "list --no-headers -m 1 --offset 1 --time-format 2006-Jan-02",
                "list -l team=a",
                "list --failed -o json",
                "get values shop",
                "get values shop --revision 1 -a -o json",
                "get values plain -o yaml",
                "get manifest shop",
                "get hooks shop",
                "get notes shop",
                "get all shop",
                "get all shop --template {{.Release.Name}}/{{.Release.Info.Status}}/{{.Release.Chart.Metadata.AppVersion}}"
            })
    void aReportIsHelmsToTheByte(String line) {
        assertThat(HERE.berth(line).succeeded()).isEqualTo(HERE.helm(line).succeeded());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "install other CHART --dry-run=client",
                "install --dry-run other CHART --hide-secret --hide-notes",
                "install other CHART --dry-run=server --set greeting=x -o yaml",
                "upgrade -i other CHART --dry-run=server --debug"
            })
    void aDryRunIsHelmsButForTheTime(String line) {
        assertThat(HERE.berth(line).succeeded().replaceAll(TIME, "TIME"))
                .isEqualTo(HERE.helm(line).succeeded().replaceAll(TIME, "TIME"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hist shop --max 1 -o json", "history gone -o yaml", "get metadata plain -o json"})
    void helmsDataGainsOneKey(String line) {
        Tree ours = Tree.of(Yaml.readValue(HERE.berth(line).succeeded(), "berth"));

        assertThat(ours.items().isEmpty() ? List.of(ours) : ours.items())
                .allSatisfy(entry -> assertThat(entry.map().remove("berth")).isNotNull());
        assertThat(ours.value()).isEqualTo(Yaml.readValue(HERE.helm(line).succeeded(), "helm"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"history shop", "get metadata shop", "status gone"})
    void helmsTextGainsLinesOrColumns(String line) {
        String ours = HERE.berth(line).succeeded();

        assertThat(ours).contains("sha256:", Workplace.CHART.toString());
        assertThat(ours.replaceAll(
                        "(?m)^(USER|CHART_SOURCE|CONTENT_DIGEST|IMAGES|TESTS): .*\n|^((?:[^\t\n]*\t){5}[^\t\n]*)\t.*",
                        "$2"))
                .isEqualTo(HERE.helm(line).succeeded());
    }

    @Test
    void statusHasHelmsDataWithTheLiveObjects() {
        Tree ours = HERE.json("status plain");
        Tree helms = new Tree(Json.read(HERE.helm("status plain -o json").succeeded(), "helm"));
        Tree ourObjects = new Tree(ours.at("info").map().remove("resources"));
        Tree helmsObjects = new Tree(helms.at("info").map().remove("resources"));

        assertThat(ours.map().remove("berth")).isNotNull();
        assertThat(ours).isEqualTo(helms);
        assertThat(ourObjects.at("v1/ConfigMap").items().get(0).at("data"))
                .isEqualTo(helmsObjects.at("v1/ConfigMap").items().get(0).at("data"));
        assertThat(ourObjects.map()).containsKeys("v1/Deployment", "v1/Secret");
        assertThat(HERE.berth("status plain").succeeded())
                .containsPattern("RESOURCES:\n(.*\n)+ConfigMap *\tplain *\tready");
    }
}
