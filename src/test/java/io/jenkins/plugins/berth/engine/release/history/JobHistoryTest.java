package io.jenkins.plugins.berth.engine.release.history;

import static io.jenkins.plugins.berth.engine.release.history.Results.SHOP;
import static io.jenkins.plugins.berth.engine.release.history.Results.deployed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.Deployment.Outcome;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.testing.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobHistoryTest {
    private final Path home;
    private final TestJob job;
    private final Path index;
    private final Path oldIndex;

    JobHistoryTest(@TempDir Path home) {
        this.home = home;
        job = new TestJob(home.resolve("deploy"));
        index = job.folder.resolve("berth/releases/" + new Target(TestJob.PRODUCTION, SHOP).key() + ".jsonl");
        oldIndex = job.folder.resolve("berth/history.json");
    }

    @Test
    void anotherProcessReadsWhatWasWrittenAlsoAfterTheJobHasMoved() throws IOException {
        Report report = job.build(deployed(SHOP, 1));
        ReleaseHistory release = job.release();

        TestJob moved = new TestJob(Files.move(job.folder, home.resolve("moved")));

        assertThat(moved.release()).isEqualTo(release);
        assertThat(moved.history.report(report.entry().source())).contains(report);
        assertThat(job.history.releases()).as("a new job under the old name").isEmpty();
    }

    @Test
    void anOperationThatIsRecordedTwiceIsListedOnce() throws IOException {
        Operation operation = job.newBuild(TestJob.PRODUCTION);
        job.history.record(operation, Results.of(SHOP, Action.INSTALL, Outcome.REFUSED, null, null));
        job.history.record(operation, deployed(SHOP, 1));

        assertThat(job.lines()).containsExactly("1 Deployed #1");
    }

    @Test
    void aDryRunHasAReportButIsNoPartOfTheHistory() throws IOException {
        Report report = job.build(Results.of(
                SHOP,
                Action.INSTALL,
                Outcome.DRY_RUN,
                Results.revision(SHOP, 1, RevisionStatus.PENDING_INSTALL, 1),
                null));

        assertThat(job.history.report(report.entry().source()).map(Report::title))
                .contains("Plan prod/shop");
        assertThat(job.history.exists()).isFalse();
        assertThat(job.view().row(report).releaseAddress()).isEmpty();
    }

    @Test
    void aDeletedBuildKeepsItsLineAndLosesItsLinks() throws IOException {
        job.build(deployed(SHOP, 1));
        job.build(deployed(SHOP, 2));

        PathUtils.deleteDirectory(job.folder.resolve("builds/1"));

        assertThat(job.rows())
                .extracting(Row::buildWasDeleted, Row::buildAddress, Row::hasManifest, Row::canBeRestored)
                .containsExactly(tuple(false, "job/deploy/2/", true, false), tuple(true, "", false, true));
        assertThatThrownBy(() -> Comparison.ofSaved(job.row(1), job.row(2)))
                .hasMessageContaining("no saved manifest of revision 1");
    }

    @Test
    void savedManifestsAreComparedWithNoCluster() throws IOException {
        for (int revision = 1; revision <= 3; revision++) {
            job.build(deployed(SHOP, revision));
        }

        assertThat(Comparison.ofSaved(job.row(3), job.row(1))
                        .diff()
                        .objects()
                        .get(0)
                        .fields())
                .containsExactly(new FieldChange("data.tag", "v3", "v1"));
    }

    @Test
    void aJobThatWasDeletedIsNotBroughtBack() throws IOException {
        Operation operation = job.newBuild(TestJob.PRODUCTION);
        PathUtils.deleteDirectory(job.folder);

        assertThatThrownBy(() -> job.history.record(operation, deployed(SHOP, 1)))
                .isInstanceOf(IOException.class);
        assertThat(job.folder).doesNotExist();
    }

    @Test
    void theNextDeploymentMakesALostIndexAgain() throws IOException {
        job.build(deployed(SHOP, 1));
        PathUtils.deleteDirectory(index.getParent());

        job.build(deployed(SHOP, 2));

        assertThat(job.lines()).containsExactly("2 Deployed #2", "1 Superseded #1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{\"format\": 1, \"content\": {\"releases\": [{\"tar",
                "[]",
                "{\"format\": 1, \"content\": {}}",
                "{\"format\": 1, \"content\": {\"releases\": null}}",
                "{\"format\": 1, \"content\": {\"releases\": [null]}}"
            })
    void aDamagedIndexIsSetAsideAndMadeAgain(String damaged) throws IOException {
        job.build(deployed(SHOP, 1));
        job.build(deployed(SHOP, 2));
        for (Path file : List.of(index, oldIndex)) {
            Files.writeString(file, damaged);

            assertThat(job.lines()).containsExactly("2 Deployed #2", "1 Superseded #1");
            assertThat(Path.of(file + ".damaged")).hasContent(damaged);
        }
    }

    @Test
    void anIndexThatAnEditorHasSavedReadsTheSame() throws IOException {
        job.build(deployed(SHOP, 1));
        ReleaseHistory release = job.release();

        Files.writeString(index, "\uFEFF\r\n" + Files.readString(index).replace("},", "},\r\n") + "\r\n\r\n");

        assertThat(job.release()).isEqualTo(release);
        assertThat(Path.of(index + ".damaged")).doesNotExist();
    }

    @Test
    void anIndexOfALaterFormatIsLeftAloneAndDoesNotFailADeployment() throws IOException {
        job.build(deployed(SHOP, 1));
        Files.writeString(index, "{\"format\": 2}");

        Report report = job.build(deployed(SHOP, 2));

        assertThat(index).hasContent("{\"format\": 2}");
        assertThat(job.history.report(report.entry().source())).contains(report);
        assertThat(Listing.of(List.of(job.view()), name -> null).problems())
                .containsExactly("deploy: " + index.getFileName()
                        + " has format 2, and this version of Berth reads up to 1: upgrade the plugin");
    }

    @Test
    void aDeploymentAppendsOneLineToItsOwnReleaseAndTouchesNoOther() throws IOException {
        ReleaseId cart = new ReleaseId("prod", "cart");
        Path other = index.resolveSibling(new Target(TestJob.PRODUCTION, cart).key() + ".jsonl");
        job.build(deployed(cart, 1));
        job.build(deployed(SHOP, 1));
        job.build(deployed(SHOP, 2));
        Files.setLastModifiedTime(other, FileTime.fromMillis(0));
        String before = Files.readString(index);

        job.build(deployed(SHOP, 3));

        assertThat(Files.getLastModifiedTime(other).toMillis()).isZero();
        assertThat(Files.readString(index)).startsWith(before).hasLineCount(3);
        assertThat(Files.readAllLines(index).get(2)).contains("1.0.3").doesNotContain("1.0.2");
    }

    @Test
    void aWriteToOneReleaseDoesNotHoldUpAnother() throws IOException {
        job.build(deployed(SHOP, 1));
        ReleaseId cart = new ReleaseId("prod", "cart");

        job.history.change(job.release().target(), held -> {
            FutureTask<Report> meanwhile = new FutureTask<>(() -> job.build(deployed(cart, 1)));
            new Thread(meanwhile).start();
            Eventually.holds("the other release to be recorded", meanwhile::isDone);
            return held;
        });

        assertThat(job.history.releases()).hasSize(2);
    }

    @Test
    void halfALineThatACrashLeftLosesNothingElse() throws IOException {
        job.build(deployed(SHOP, 1));
        job.build(deployed(SHOP, 2));
        PathUtils.deleteDirectory(job.folder.resolve("builds/1"));
        Files.writeString(index, "{\"format\":1,\"content\":{\"rele", StandardOpenOption.APPEND);

        job.build(deployed(SHOP, 3));

        assertThat(new TestJob(job.folder).lines())
                .containsExactly("3 Deployed #3", "2 Superseded #2", "1 Superseded #1");
    }

    @Test
    void refreshesDoNotMakeTheFileGrowForEver() throws IOException {
        job.build(deployed(SHOP, 1));
        for (int time = 0; time < 250; time++) {
            String problem = "failure " + time;
            job.history.change(job.release().target(), known -> known.withProblem(problem));
        }

        assertThat(Files.readAllLines(index)).hasSizeLessThan(110);
        assertThat(new TestJob(job.folder).release()).isEqualTo(job.release());
    }

    @Test
    void parallelBuildsLoseNothing() throws Exception {
        List<Callable<Report>> builds = IntStream.rangeClosed(1, 20)
                .<Callable<Report>>mapToObj(number -> () -> job.build(deployed(SHOP, number)))
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(8);
        for (Future<Report> build : pool.invokeAll(builds)) {
            build.get();
        }
        pool.shutdown();

        assertThat(new TestJob(job.folder).release().entries()).hasSize(20);
        assertThat(job.row(20).status()).isEqualTo(Status.DEPLOYED);
    }

    @Test
    void atTheLimitTheReleaseThatHasLongestHadNothingDeployedGoes() throws IOException {
        for (int at = 0; at <= JobHistory.MOST_RELEASES; at++) {
            ReleaseId release = new ReleaseId("previews", "pr-" + at);
            Operation build = job.newBuild(TestJob.PRODUCTION);
            job.history.record(
                    new Operation(build.source(), build.cluster(), build.by(), Results.minute(100 + at)),
                    at == 0
                            ? deployed(release, 1)
                            : Results.of(release, Action.UNINSTALL, Outcome.SUCCEEDED, null, null));
        }

        assertThat(job.history.releases())
                .extracting(release -> release.target().release().name())
                .hasSize(500)
                .endsWith("pr-2", "pr-0");
    }
}
