package io.jenkins.plugins.berth.engine.release.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.Deployment.Outcome;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.history.board.Board;
import io.jenkins.plugins.berth.engine.release.history.board.Running;
import io.jenkins.plugins.berth.engine.release.history.board.Trend;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoardTest {
    private static final Clock CLOCK = Clock.fixed(Results.minute(1_500), ZoneOffset.UTC);

    private final TestJob job;

    BoardTest(@TempDir Path folder) {
        job = new TestJob(folder);
    }

    @Test
    void listedEnvironmentsComeFirstAndTheOthersByWhatTheirNamesSuggest() throws IOException {
        for (String environment : List.of("prod", "zoo", "qa", "dev", "pre-prod", "blue")) {
            record(environment, Results.deployed(new ReleaseId(environment, "shop"), 1));
        }
        record("", Results.deployed(new ReleaseId("tools", "shop"), 1));

        assertThat(board(List.of("zoo", "unused", "qa"), Map.of()).environments())
                .containsExactly("zoo", "qa", "dev", "pre-prod", "prod", "production / tools", "blue");
    }

    @Test
    void aStepThatNamesNoEnvironmentLeavesTheReleaseWhereItIs() throws IOException {
        record("live", Results.deployed(Results.SHOP, 1));
        record("", Results.deployed(Results.SHOP, 2));

        assertThat(board(List.of(), Map.of()).environments()).containsExactly("live");
    }

    @Test
    void aCellIsBehindTheSameAsOrDifferentFromTheNearestOneBeforeIt() throws IOException {
        record("dev", Results.deployed(new ReleaseId("dev", "shop"), 1));
        record("dev", Results.deployed(new ReleaseId("dev", "shop"), 2));
        record("qa", Results.deployed(new ReleaseId("qa", "shop-qa"), 1, 5));
        record("staging", Results.deployed(new ReleaseId("staging", "cart"), 1));
        record("canary", Results.deployed(new ReleaseId("canary", "shop"), 1, 6));
        record("prod", Results.deployed(new ReleaseId("prod", "shop"), 7));

        Board.Application shop =
                board(List.of(), Map.of()).applications().items().get(1);

        assertThat(shop.cells())
                .flatMap(Board.Cell::releases)
                .extracting(Running::standing)
                .containsExactly(
                        Running.Standing.NONE,
                        Running.Standing.BEHIND,
                        Running.Standing.SAME,
                        Running.Standing.DIFFERENT);
    }

    @Test
    void failuresComeFirstWhateverThePageAndColumn() throws IOException {
        for (int at = 10; at < 30; at++) {
            record("pr-10", Results.deployed(new ReleaseId("pr-10", "app-" + at), 1));
            record("pr-" + at, Results.deployed(new ReleaseId("pr-" + at, "app-29"), 1));
        }
        record("", Results.of(new ReleaseId("pr-29", "app-29"), Action.UPGRADE, Outcome.REFUSED, null, null));

        Board board = board(List.of(), Map.of());

        assertThat(board.applications().items())
                .extracting(Board.Application::name)
                .hasSize(10)
                .startsWith("app-29", "app-10");
        assertThat(board.environments()).hasSize(12).endsWith("pr-29");
        assertThat(board.omitted()).isEqualTo(8);
        assertThat(board(List.of(), Map.of("q", "pr-25")).environments()).containsExactly("pr-25");
    }

    @Test
    void theTrendCountsDeploymentsAndTimesEachRecoveryFromItsFirstFailure() throws IOException {
        record("", Results.deployed(Results.SHOP, 1, -60 * 24 * 40));
        record("", failed(2, 10));
        record("", failed(3, 20));
        record("", Results.deployed(Results.SHOP, 4, 40));
        record("", Results.of(Results.SHOP, Action.UPGRADE, Outcome.REFUSED, null, null));
        record("", failed(5, 1_450));
        record("", Results.deployed(Results.SHOP, 6, 1_460));

        Trend trend = board(List.of(), Map.of()).trend();

        assertThat(trend.days())
                .hasSize(30)
                .extracting(Trend.Day::deployments, Trend.Day::failures)
                .endsWith(tuple(0, 0), tuple(3, 2), tuple(2, 1));
        assertThat(trend.failureRate()).isEqualTo(0.6);
        assertThat(trend.timeToRecover()).isEqualTo(Duration.ofMinutes(20));
    }

    private static Deployment failed(int number, int minute) {
        return Results.of(
                Results.SHOP,
                Action.UPGRADE,
                Outcome.FAILED,
                Results.revision(Results.SHOP, number, RevisionStatus.FAILED, minute),
                null);
    }

    private void record(String environment, Deployment result) throws IOException {
        Operation build = job.newBuild(TestJob.PRODUCTION);
        job.history.record(
                new Operation(build.source(), build.cluster(), build.by(), build.time(), environment), result);
    }

    private Board board(List<String> order, Map<String, String> parameters) {
        return Board.of(Timelines.of(List.of(job.view())), order, parameters::get, CLOCK);
    }
}
