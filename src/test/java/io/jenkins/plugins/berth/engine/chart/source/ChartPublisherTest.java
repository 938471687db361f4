package io.jenkins.plugins.berth.engine.chart.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.source.ChartPublisher.IfDifferent;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Uploads over plain HTTP. Those to a registry are tested with the commands. */
class ChartPublisherTest {
    private static final ChartPackage FIRST =
            ChartPackage.of(ChartFiles.named("db").values("a: 1").load());
    private static final ChartPackage SECOND =
            ChartPackage.of(ChartFiles.named("db").values("a: 2").load());

    @TempDir
    Path home;

    private final UploadServer server = new UploadServer();

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource({"/raw/, /raw/db-1.0.0.tgz", "/api/team/charts, /team/charts/db-1.0.0.tgz"})
    void aVersionIsReplacedOnlyOnDemandAndItsOldReferenceThenFails(String repository, String kept) {
        ChartPublisher publisher = publisher(repository, "hunter2");
        ChartPublisher.Published first = publisher.publish(FIRST.withProvenance("signed"), IfDifferent.REFUSE);
        ChartRequest.Builder pinned = ChartRequest.builder(first.reference()).credentials("me", "hunter2");

        assertThat(server.files()).containsOnlyKeys(kept, kept + ".prov");
        assertThat(Published.load(pinned, home).values()).containsEntry("a", 1.0);
        assertThat(publisher.publish(FIRST, IfDifferent.REFUSE).uploaded()).isFalse();
        assertThatThrownBy(() -> publisher.publish(SECOND, IfDifferent.REFUSE))
                .hasMessageStartingWith(server.url(kept) + " exists already, with other content");
        assertThat(server.files().get(kept)).isEqualTo(FIRST.archive());

        publisher.publish(SECOND, IfDifferent.REPLACE);
        assertThatThrownBy(() -> Published.load(pinned, home)).hasMessageContaining("is damaged or was replaced");
    }

    @Test
    void refusalsNameTheirCause() {
        assertThatThrownBy(() -> publisher("/raw", "wrong").publish(FIRST, IfDifferent.REFUSE))
                .hasMessageContaining("HTTP 401");
        assertThatThrownBy(() -> publisher("/team", "hunter2").publish(FIRST, IfDifferent.REFUSE))
                .hasMessageEndingWith("give the URL that ends in /api/charts");
        assertThat(server.files()).isEmpty();
    }

    private ChartPublisher publisher(String path, String password) {
        return new ChartPublisher(
                ChartRequest.builder(server.url(path))
                        .credentials("me", password)
                        .build(),
                home,
                Map.of(),
                ProgramRunner.refusing("none is needed"));
    }
}
