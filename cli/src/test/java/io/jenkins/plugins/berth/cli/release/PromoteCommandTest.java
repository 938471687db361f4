package io.jenkins.plugins.berth.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.source.DockerRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class PromoteCommandTest {
    private final Workplace staging = new Workplace();
    private final Workplace production = new Workplace();
    private final String promote = "promote shop --from-namespace " + staging.namespace;

    @Test
    void pullsWhatTheSourceRunsAlthoughItsTagHasMoved(@TempDir Path folder) throws IOException {
        try (DockerRegistry registry = DockerRegistry.start(folder, Map.of(), Map.of())) {
            String repository = "oci://" + registry.address() + "/charts";
            push(Workplace.CHART, repository, folder);
            staging.berth("install shop " + repository + "/shop --plain-http --wait --set limits.orders=7")
                    .succeeded();
            push(changedChart(folder), repository, folder);

            production
                    .berth(promote + " --plain-http --carry limits --set limits.stale=1,keep=true")
                    .succeeded();
        }

        assertThat(production.greeting("shop")).isEqualTo("hello");
        assertThat(production.json("get values shop").value())
                .isEqualTo(Map.of("limits", Map.of("orders", 7L), "keep", true));
        assertThat(production.berth("status shop").succeeded()).contains(staging.namespace + "/shop revision 1");
    }

    @Test
    void aLocalChartIsGivenAgainAndMustBeTheSame(@TempDir Path folder) throws IOException {
        staging.berth("install shop CHART --wait").succeeded();

        assertRefused("", "give the same chart with --chart");
        assertRefused(" --chart " + changedChart(folder), "content digest");
    }

    @Test
    void refusesASourceThatIsNotFit() {
        assertRefused("", "has no release named shop");
        staging.helm("install shop CHART --wait").succeeded();
        assertRefused("", "no record of its chart's digest");
        staging.berth("upgrade shop CHART --wait --set check.exit-code=1").succeeded();
        assertRefused(" --soak 1h", "must soak for 1h");
        assertRefused(" --carry greting", "has no value greting");
        assertThat(staging.berth(promote + " --chart CHART").failed()).contains("it is the target too");
        staging.berth("test shop").failed();
        assertRefused("", "its tests failed");
        staging.berth("upgrade shop CHART --set pod.ready-after=1h").succeeded();
        assertRefused("", "it is not ready: Deployment");
        staging.berth("upgrade shop CHART --set pod.ready-after=2h --wait --timeout 1s")
                .failed();
        assertRefused("", "it is failed, not deployed");
    }

    @Test
    void aPlanIsAppliedOnlyWhileTheSourceStaysAndTheTargetKeepsItsValues() {
        staging.berth("install shop CHART --wait --set greeting=one").succeeded();
        production
                .berth("install shop CHART --set greeting=old,limits.orders=5")
                .succeeded();
        String carrying =
                promote + " --chart CHART --carry greeting --from-kubeconfig " + Workplace.SANDBOX.kubeconfig();
        String stale = production.json(carrying + " --show-plan").at("token").string();
        staging.berth("upgrade shop CHART --wait --set greeting=two").succeeded();

        production.berth(carrying + " --plan " + stale).failed();
        assertThat(production.greeting("shop")).isEqualTo("old");
        production
                .berth(carrying + " --plan "
                        + production.json(carrying + " --show-plan").at("token").string())
                .succeeded();

        assertThat(production.json("get values shop").value())
                .isEqualTo(Map.of("greeting", "two", "limits", Map.of("orders", 5L)));
    }

    @Test
    void aCarriedSecretStaysSecret() {
        staging.berth("install shop CHART --wait --set greeting=open-sesame --secret-path greeting")
                .succeeded();
        String carrying = promote + " --chart CHART --carry greeting";

        String shown = production.berth(carrying + " --show-plan").succeeded()
                + production.berth(carrying + " --debug").succeeded()
                + production.berth("plan shop CHART --set greeting=plain").succeeded();

        assertThat(production.greeting("shop")).isEqualTo("open-sesame");
        assertThat(shown).contains("data.greeting: ****").doesNotContain("sesame");
    }

    private void assertRefused(String flags, String cause) {
        assertThat(production.berth(promote + flags).failed()).contains(cause);
        production.assertEmpty();
    }

    private void push(Path chart, String repository, Path folder) throws IOException {
        Path packages = Files.createTempDirectory(folder, "packages");
        staging.helm("package " + chart + " -d " + packages).succeeded();
        try (Stream<Path> files = Files.list(packages)) {
            staging.helm("push " + files.findFirst().orElseThrow() + " " + repository + " --plain-http")
                    .succeeded();
        }
    }

    private static Path changedChart(Path folder) throws IOException {
        Path copy = Files.createDirectory(folder.resolve("shop"));
        PathUtils.copyDirectory(Workplace.CHART, copy);
        Path values = copy.resolve("values.yaml");
        Files.writeString(values, Files.readString(values).replace("hello", "untested"));
        return copy;
    }
}
