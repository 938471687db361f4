package io.jenkins.plugins.berth.engine.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.release.DeployRequest.PreviousValues;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Execution(ExecutionMode.CONCURRENT)
class ReusedValuesTest {
    private static final ChartFiles FILES = ChartFiles.named("app")
            .values("mode: default")
            .template(
                    "a.yaml",
                    """
                    {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {mode: "{{ .Values.mode }}",
                      numbers: "{{ range .Values.numbers }}{{ kindOf . }} {{ . }};{{ end }}"}}
                    """);

    private final Site site = new Site();

    @ParameterizedTest
    @EnumSource(names = "RESET", mode = EnumSource.Mode.EXCLUDE)
    void numbersKeepTheirTypesThroughReuseAndRollback(PreviousValues previous) {
        deploy(site.request("{}").values(Map.of("numbers", List.of(1_000_000L, 3L, 9_007_199_254_740_993L, 2e6, 4.0))));
        deploy(site.request("{}").previousValues(previous));
        site.rollback(2);
        deploy(site.request("{}").previousValues(previous));

        assertThat(data("numbers")).isEqualTo("int64 1000000;int64 3;int64 9007199254740993;float64 2e+06;float64 4;");
    }

    @Test
    void numbersThatHelmStoredArePrintedAsBefore(@TempDir Path folder) {
        site.helm(
                        "install",
                        "shop",
                        FILES.writeIn(folder),
                        "--set-json",
                        "numbers=[2000000]",
                        "--set",
                        "numbers[1]=1000000")
                .succeeded();
        String before = data("numbers");

        deploy(site.request("other: 1").previousValues(PreviousValues.REUSE));

        assertThat(data("numbers")).isEqualTo(before).isEqualTo("float64 2e+06;int64 1000000;");
    }

    @ParameterizedTest
    @CsvSource({"REUSE, given", "RESET_THEN_REUSE, default"})
    void aNullThatReuseSwallowsDrawsAWarningWhoseAdviceWorks(PreviousValues previous, String left) {
        deploy(site.request("mode: given"));

        deploy(site.request("mode: null").previousValues(previous));
        assertThat(data("mode")).isEqualTo(left);
        deploy(site.request("mode: null").previousValues(previous));

        assertThat(data("mode")).isEmpty();
        assertThat(site.log)
                .filteredOn(line -> line.contains("null does not remove mode"))
                .hasSize(1);
    }

    private void deploy(DeployRequest.Builder request) {
        site.releases.upgrade(FILES.load(), request.build());
    }

    private String data(String key) {
        return site.configMap("a").getData().get(key);
    }
}
