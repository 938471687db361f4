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
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleaseHistoryTest {
    private final TestJob job;

    ReleaseHistoryTest(@TempDir Path folder) {
        job = new TestJob(folder);
    }

    @Test
    void theLastSuccessStaysDeployedThroughFailuresAndRefusals() throws IOException {
        job.build(deployed(SHOP, 1));
        job.build(deployed(SHOP, 2));
        job.build(Results.of(SHOP, Action.UPGRADE, Outcome.FAILED, revision(SHOP, 3, RevisionStatus.FAILED, 3), null));
        job.build(Results.of(SHOP, Action.UPGRADE, Outcome.REFUSED, null, null));

        assertThat(job.lines()).containsExactly("– Refused #4", "3 Failed #3", "2 Deployed #2", "1 Superseded #1");
        Row current = job.view().current(job.release());
        assertThat(current.entry().revision()).isEqualTo(2);
        assertThat(current.laterAttempt().remark()).isEqualTo("it broke in two lines");
        assertThat(job.rows()).extracting(Row::canBeRestored).containsExactly(false, false, true, true);
    }

    @Test
    void anUpgradeThatWasUndoneShowsTheRevisionThatUndidIt() throws IOException {
        job.build(deployed(SHOP, 1));
        job.build(Results.of(
                SHOP,
                Action.UPGRADE,
                Outcome.ROLLED_BACK,
                revision(SHOP, 2, SUPERSEDED, 2),
                revision(SHOP, 3, DEPLOYED, 3)));

        assertThat(job.lines()).containsExactly("3 Deployed #2", "2 Failed, undone #2", "1 Superseded #1");
        assertThat(job.row(3).reportAddress())
                .endsWith("/revision?id=" + job.row(3).entry().id());
        assertThat(job.row(3).undid().entry()).isEqualTo(job.row(2).entry());
        assertThat(job.view().current(job.release()).laterAttempt().status()).isEqualTo(Status.ROLLED_BACK);
        assertThat(job.timeline().halfApplied()).isNull();
        assertThat(job.row(3).hasManifest())
                .as("the build's manifest is that of the failure")
                .isFalse();
        assertThat(job.row(3).canBeRestored()).isFalse();
    }

    @Test
    void aBuildThatReportsLateDoesNotReplaceANewerRevision() throws IOException {
        job.build(deployed(SHOP, 3));
        job.build(deployed(SHOP, 2));

        assertThat(job.lines()).containsExactly("3 Deployed #1", "2 Superseded #2");
        assertThat(job.rows()).allMatch(Row::inCluster);
    }

    @Test
    void revisionsFromBeforeANewInstallCannotBeRestored() throws IOException {
        job.build(deployed(SHOP, 1));
        job.build(deployed(SHOP, 2));
        job.build(deployed(SHOP, 1, 9));

        assertThat(job.lines()).containsExactly("1 Deployed #3", "2 Superseded #2", "1 Superseded #1");
        assertThat(job.rows()).extracting(Row::inCluster).containsExactly(true, false, false);
    }

    @Test
    void nothingIsDeployedAfterAnUninstall() throws IOException {
        job.build(deployed(SHOP, 1));
        job.build(Results.of(
                SHOP, Action.UNINSTALL, Outcome.SUCCEEDED, revision(SHOP, 1, RevisionStatus.UNINSTALLED, 1), null));

        assertThat(job.lines()).containsExactly("– Uninstalled #2", "1 Superseded #1");
        assertThat(job.rows()).noneMatch(Row::canBeRestored);
        assertThat(Listing.glance(job.view())).isEmpty();
    }

    @Test
    void aRefreshAddsOnlyWhatIsNewAndNotesWhatWasPruned() throws IOException {
        job.build(deployed(SHOP, 1));
        job.build(deployed(SHOP, 2));

        for (int time = 0; time < 2; time++) {
            refresh(job.release(), revision(SHOP, 2, SUPERSEDED, 2), revision(SHOP, 3, DEPLOYED, 3));
        }

        assertThat(job.lines()).containsExactly("3 Deployed Outside Jenkins", "2 Superseded #2", "1 Superseded #1");
        assertThat(job.rows()).extracting(Row::canBeRestored).containsExactly(false, true, false);
    }

    @Test
    void aBuildClaimsTheRevisionThatARefreshSawPending() throws IOException {
        job.build(deployed(SHOP, 1));
        refresh(job.release(), revision(SHOP, 1, DEPLOYED, 1), revision(SHOP, 2, RevisionStatus.PENDING_UPGRADE, 2));
        assertThat(job.lines()).containsExactly("2 In progress Outside Jenkins", "1 Deployed #1");

        job.build(deployed(SHOP, 2));

        assertThat(job.lines()).containsExactly("2 Deployed #2", "1 Superseded #1");
    }

    @Test
    void aRevisionThatWasPrunedWhilePendingIsNotInProgressForEver() throws IOException {
        job.build(deployed(SHOP, 1));
        refresh(job.release(), revision(SHOP, 2, RevisionStatus.PENDING_UPGRADE, 2));

        refresh(job.release(), revision(SHOP, 3, DEPLOYED, 3));

        assertThat(job.row(2).status()).isEqualTo(Status.UNKNOWN);
    }

    @Test
    void aRevisionThatWasSeenFailedAndThenResumedCanBeRestored() throws IOException {
        job.build(deployed(SHOP, 1));
        refresh(job.release(), revision(SHOP, 2, RevisionStatus.FAILED, 2));

        refresh(job.release(), revision(SHOP, 2, SUPERSEDED, 2), revision(SHOP, 3, DEPLOYED, 3));

        assertThat(job.row(2).canBeRestored()).isTrue();
    }

    @Test
    void aSlowRefreshDoesNotUndoWhatABuildRecordedMeanwhile() throws IOException {
        job.build(deployed(SHOP, 1));
        ReleaseHistory before = job.release();
        job.build(deployed(SHOP, 2));

        refresh(before, revision(SHOP, 1, DEPLOYED, 1));

        assertThat(job.lines()).containsExactly("2 Deployed #2", "1 Superseded #1");
        assertThat(job.rows()).allMatch(Row::inCluster);
    }

    @Test
    void aReleaseThatVanishedIsShownAsUninstalledOnce() throws IOException {
        job.build(deployed(SHOP, 1));

        refresh(job.release());
        refresh(job.release());

        assertThat(job.lines()).containsExactly("– Uninstalled Outside Jenkins", "1 Superseded #1");
    }

    @Test
    void refusedCredentialsDoNotReplaceThoseThatWorked() throws IOException {
        ClusterRef good = new ClusterRef("production", "good", "", "", "");
        job.build(good, deployed(SHOP, 1));
        job.build(
                new ClusterRef("production", "bad", "", "", ""),
                Results.of(SHOP, Action.UPGRADE, Outcome.REFUSED, null, null));

        assertThat(job.release().target().cluster()).isEqualTo(good);
    }

    @Test
    void theOldestEntriesGoAtTheLimitButNeverTheDeployedOne() throws IOException {
        job.build(deployed(SHOP, 1));
        Revision[] revisions = IntStream.rangeClosed(1, ReleaseHistory.MOST_ENTRIES + 5)
                .mapToObj(number -> revision(SHOP, number, number == 1 ? DEPLOYED : RevisionStatus.FAILED, number))
                .toArray(Revision[]::new);

        refresh(job.release(), revisions);

        assertThat(job.release().entries())
                .extracting(Entry::revision)
                .hasSize(2_001)
                .endsWith(6, 1);
    }

    private void refresh(ReleaseHistory before, Revision... revisions) throws IOException {
        job.history.change(before.target(), now -> now.refreshedWith(before, List.of(revisions), minute(200)));
    }
}
