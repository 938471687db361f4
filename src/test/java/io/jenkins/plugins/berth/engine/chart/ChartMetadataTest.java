package io.jenkins.plugins.berth.engine.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.format.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartMetadataTest {
    @Test
    void hasTheShapeOfHelmsRecord() {
        ChartMetadata metadata = ChartFiles.named("shop")
                .metadata(
                        """
                        appVersion: 1.10
                        unknown: dropped
                        deprecated: false
                        maintainers: [{name: Team, email: ""}]
                        annotations: {stable: yes}
                        dependencies: [{name: db, import-values: [data]}]
                        """)
                .load()
                .metadata();

        assertThat(metadata.toMap())
                .isEqualTo(Json.readMap(
                        """
                {"apiVersion": "v2", "name": "shop", "version": "1.0.0", "appVersion": "1.1",
                 "maintainers": [{"name": "Team"}], "annotations": {"stable": "true"},
                 "dependencies": [{"name": "db", "repository": "", "import-values": ["data"]}]}
                """,
                        "expected"));
    }

    @Test
    void aChartOfApiV1ListsItsDependenciesInRequirements() {
        Chart chart = ChartFiles.named("shop")
                .file("Chart.yaml", "name: shop\nversion: 1")
                .file("requirements.yaml", "dependencies: [{name: db}, {name: cache}]")
                .subchart(ChartFiles.named("db"))
                .load();

        assertThat(chart.metadata().toMap()).containsEntry("apiVersion", "v1");
        assertThat(chart.missingDependencies()).extracting(Dependency::name).containsExactly("cache");
        assertThat(chart.files()).extracting(ChartFile::name).containsExactly("requirements.yaml");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            version: 1.0.0                                      | Chart.yaml: name is required
            '# nothing but a comment'                           | Chart.yaml: name is required
            name: a                                             | Chart.yaml: version is required
            name: a;version: one                                | Chart.yaml:2: version must be a version such as 1.2.3
            name: ../a;version: 1                               | Chart.yaml:1: name must be a plain name
            name: [a];version: 1                                | Chart.yaml:1: name must be text, not a list
            name: a;version: 1;apiVersion: v3                   | Chart.yaml:3: apiVersion must be v1 or v2
            name: a;version: 1;type: plugin                     | Chart.yaml:3: type must be application or library
            name: a;version: 1;keywords: x                      | Chart.yaml:3: keywords must be a list
            name: a;version: 1;deprecated: "true"               | Chart.yaml:3: deprecated must be true or false
            name: a;version: 1;maintainers:;-                   | Chart.yaml:3: maintainers must be a list of maps
            name: a;version: 1;dependencies:;- alias: b/c       | Chart.yaml:4: dependencies.0.alias may hold only
            name: a;version: 1;dependencies:;- name: b;- name: b | Chart.yaml:5: dependencies.1.name repeats "b"
            name: a;version: 1;  home: x                        | Chart.yaml:3:
            """)
    void aFaultIsNamedWithItsLine(String lines, String message) {
        ChartFiles chart = ChartFiles.named("shop").file("Chart.yaml", lines.replace(';', '\n'));

        assertThatThrownBy(chart::load).hasMessageStartingWith("shop.tgz: " + message);
    }

    @Test
    void aFaultInASubchartIsNamedByItsWholePath() {
        ChartFiles chart =
                ChartFiles.named("shop").subchart(ChartFiles.named("db").values("a: 1\n b: 2"));

        assertThatThrownBy(chart::load).hasMessageStartingWith("shop.tgz: charts/db/values.yaml:2: ");
    }
}
