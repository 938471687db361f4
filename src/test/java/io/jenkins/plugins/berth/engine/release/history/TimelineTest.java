package io.jenkins.plugins.berth.engine.release.history;

import static io.jenkins.plugins.berth.engine.release.RevisionStatus.DEPLOYED;
import static io.jenkins.plugins.berth.engine.release.RevisionStatus.SUPERSEDED;
import static io.jenkins.plugins.berth.engine.release.history.Results.SHOP;
import static io.jenkins.plugins.berth.engine.release.history.Results.deployed;
import static io.jenkins.plugins.berth.engine.release.history.Results.minute;
import static io.jenkins.plugins.berth.engine.release.history.Results.revision;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.Deployment.Outcome;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.history.live.Sighting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineTest {
    private static final ClusterRef ANAS = new ClusterRef("", "anas", "", "", "");
    private static final ClusterRef BOS = new ClusterRef("", "bos", "", "", "");

    private final TestJob one;
    private final TestJob other;

    TimelineTest(@TempDir Path folder) {
        one = new TestJob(folder.resolve("one"), "one-");
        other = new TestJob(folder.resolve("other"), "other-");
        TestJob.together(one, other);
    }

    @Test
    void twoJobsOfOneClusterShareOneHistoryWithOneDeployedRevision() throws IOException {
        one.build(deployed(SHOP, 1));
        other.build(deployed(SHOP, 2));
        one.build(deployed(SHOP, 3));

        assertThat(other.lines())
                .isEqualTo(one.lines())
                .containsExactly("3 Deployed #2", "2 Superseded #1", "1 Superseded #1");
        assertThat(other.rows())
                .extracting(Row::buildAddress)
                .containsExactly("job/one-deploy/2/", "job/other-deploy/1/", "job/one-deploy/1/");
        assertThat(other.rows()).allMatch(row -> row.releaseAddress().startsWith("job/other-deploy/"));
        assertThat(overview().releases().total()).isEqualTo(1);
    }

    @Test
    void otherCredentialsAreAnotherClusterUnlessItsMarkSaysOtherwise() throws IOException {
        one.history.record(one.newBuild(ANAS), deployed(SHOP, 1), sighting(1, "eu", revision(SHOP, 1, DEPLOYED, 1)));
        other.history.record(
                other.newBuild(BOS), deployed(SHOP, 1, 5), sighting(5, "us", revision(SHOP, 1, DEPLOYED, 5)));
        assertThat(overview().releases().total()).isEqualTo(2);

        other.history.record(
                other.newBuild(BOS), deployed(SHOP, 2, 6), sighting(6, "eu", revision(SHOP, 2, DEPLOYED, 6)));

        assertThat(overview().releases().items())
                .singleElement()
                .extracting(Row::revisionLabel)
                .isEqualTo("2");
    }

    @Test
    void whatAnotherJobPrunedCannotBeRestored() throws IOException {
        one.build(deployed(SHOP, 1));
        one.build(deployed(SHOP, 2));
        other.history.record(
                other.newBuild(TestJob.PRODUCTION),
                deployed(SHOP, 3),
                sighting(3, "", revision(SHOP, 2, SUPERSEDED, 2), revision(SHOP, 3, DEPLOYED, 3)));

        assertThat(one.lines()).containsExactly("3 Deployed #1", "2 Superseded #2", "1 Superseded #1");
        assertThat(one.rows()).extracting(Row::canBeRestored).containsExactly(false, true, false);
    }

    @Test
    void anUninstallByAnotherJobEndsItAndKeptRevisionsCanBeRestored() throws IOException {
        one.build(deployed(SHOP, 1));
        Revision kept = revision(SHOP, 1, RevisionStatus.UNINSTALLED, 1);
        other.history.record(
                other.newBuild(TestJob.PRODUCTION),
                Results.of(SHOP, Action.UNINSTALL, Outcome.SUCCEEDED, kept, null),
                sighting(9, "", kept));

        assertThat(one.lines()).containsExactly("– Uninstalled #1", "1 Superseded #1");
        assertThat(one.row(1).canBeRestored()).isTrue();
        assertThat(one.timeline().isActive()).isFalse();
    }

    @Test
    void anUninstallThatFoundNothingIsListedOnlyIfItEndsAReleaseThatWasThoughtToRun() throws IOException {
        other.build(Results.of(SHOP, Action.UNINSTALL, Outcome.SUCCEEDED, null, null));
        assertThat(overview().isBlank()).isTrue();

        one.build(deployed(SHOP, 1));

        assertThat(one.lines()).containsExactly("– Uninstalled #1", "1 Superseded #1");
    }

    @Test
    void aSightingThatArrivesLateDropsNoNewerRevision() throws IOException {
        one.build(deployed(SHOP, 2));
        one.history.record(
                one.newBuild(TestJob.PRODUCTION), deployed(SHOP, 1), sighting(1, "", revision(SHOP, 1, DEPLOYED, 1)));

        assertThat(one.lines()).containsExactly("2 Deployed #1", "1 Superseded #2");
        assertThat(one.rows()).allMatch(Row::inCluster);
    }

    @Test
    void aFailureThatWasNotUndoneIsHalfAppliedUntilTheNextSuccess() throws IOException {
        one.build(deployed(SHOP, 1));
        other.build(
                Results.of(SHOP, Action.UPGRADE, Outcome.FAILED, revision(SHOP, 2, RevisionStatus.FAILED, 2), null));
        assertThat(one.timeline().halfApplied().entry().revision()).isEqualTo(2);
        assertThat(Listing.of(List.of(one.view()), Map.of("q", "prod failed")::get)
                        .releases()
                        .total())
                .isEqualTo(1);

        one.build(deployed(SHOP, 3));

        assertThat(one.timeline().halfApplied()).isNull();
        assertThat(Listing.of(List.of(one.view()), Map.of("q", "prod failed")::get)
                        .releases()
                        .total())
                .isZero();
    }

    @Test
    void aGlanceHasEveryFailureFirst() throws IOException {
        for (char letter = 'a'; letter < 's'; letter++) {
            one.build(deployed(new ReleaseId("prod", "app-" + letter), 1));
        }
        one.build(Results.of(new ReleaseId("prod", "app-r"), Action.UPGRADE, Outcome.REFUSED, null, null));

        assertThat(Listing.glance(one.view()))
                .extracting(row -> row.release().name())
                .containsExactly("app-r", "app-a", "app-b", "app-c", "app-d");
    }

    @Test
    void revisionsOfTheSameNumberHaveDifferentLabels() throws IOException {
        one.build(deployed(SHOP, 1));
        one.build(deployed(SHOP, 2));
        one.build(deployed(SHOP, 1, 9));

        assertThat(one.rows())
                .extracting(Row::menuLabel)
                .containsExactly(
                        "1 of 2025-01-01 00:09:00 UTC: shop 1.0.1",
                        "2: shop 1.0.2",
                        "1 of 2025-01-01 00:01:00 UTC: shop 1.0.1");
    }

    @Test
    void aPlanIsOvertakenByAnotherBuildButNotByItsOwn() throws IOException {
        one.build(deployed(SHOP, 1));
        Operation own = one.newBuild(TestJob.PRODUCTION);
        ReleasePlan plan = new ReleasePlan(
                Action.UPGRADE,
                revision(SHOP, 2, RevisionStatus.PENDING_UPGRADE, 100),
                ReleaseDiff.NONE,
                List.of(),
                "token");
        Report waiting = other.history.record(other.newBuild(TestJob.PRODUCTION), plan);
        Report applied = one.history.record(
                new Operation(Entry.Source.build(own.source().build(), "plan"), own.cluster(), own.by(), own.time()),
                plan);
        assertThat(other.view().row(waiting).status()).isEqualTo(Status.PLANNED);

        one.history.record(own, deployed(SHOP, 2, 101));

        assertThat(other.view().row(waiting).status()).isEqualTo(Status.OVERTAKEN);
        assertThat(one.view().row(applied).status()).isEqualTo(Status.PLANNED);
    }

    @Test
    void aLongCauseKeepsItsEnd() throws IOException {
        String cause =
                "the values do not meet the schema:\n" + "- a long line\n".repeat(60) + "- replicas must be an integer";

        Report report = one.history.recordRefusal(one.newBuild(TestJob.PRODUCTION), SHOP, Action.UPGRADE, cause);

        assertThat(one.rows().get(0).remark())
                .hasSizeLessThan(401)
                .startsWith("the values do not")
                .endsWith("replicas must be an integer");
        assertThat(report.cause()).isEqualTo(cause);
    }

    @Test
    void aRenamedJobIsStillItselfAndAHiddenOneTellsNothing() throws IOException {
        one.build(deployed(SHOP, 1));
        Revision own = madeBy(2, SUPERSEDED, new Provenance("ana", "deploy #7", "", ""));
        Revision hidden = madeBy(3, DEPLOYED, new Provenance("bo", "merger #4", "", "c0ffee"));
        one.history.change(one.release().target(), now -> now.refreshedWith(now, List.of(own, hidden), minute(9)));

        assertThat(one.row(2).buildAddress()).isEqualTo("job/one-deploy/7/");
        assertThat(one.row(2).by().user()).isEqualTo("ana");
        assertThat(one.row(3))
                .extracting(Row::origin, Row::by, Row::remark)
                .containsExactly("Another job", Provenance.UNKNOWN, "");
    }

    private static Revision madeBy(int number, RevisionStatus status, Provenance by) {
        return new Revision(SHOP, number, status, minute(number), "shop", "1", "", "For the merger", by);
    }

    private static Sighting sighting(int minute, String mark, Revision... revisions) {
        return new Sighting(minute(minute).plusSeconds(30), mark, List.of(revisions), null, Map.of());
    }

    private Listing overview() {
        return Listing.of(List.of(one.view(), other.view()), name -> null);
    }
}
