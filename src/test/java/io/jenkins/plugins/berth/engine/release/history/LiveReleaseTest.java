package io.jenkins.plugins.berth.engine.release.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class LiveReleaseTest {
    private static final ChartFiles CHART = ChartFiles.named("shop")
            .template(
                    "page.yaml",
                    "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: shop\ndata:\n  tag: {{ .Values.tag }}\n");

    private final TestCluster control = TestCluster.shared();
    private final ReleaseId shop = new ReleaseId(control.newNamespace(), "shop");
    private final List<Runnable> queued = new ArrayList<>();
    private final Rollbacks rollbacks = new Rollbacks(queued::add, Clock.systemUTC());
    private final TestJob job;

    LiveReleaseTest(@TempDir Path folder) throws IOException {
        job = new TestJob(folder);
        deploy("one");
        deploy("two");
    }

    @Test
    void whatHelmDidShowsAfterARefreshAndCanBeCompared(@TempDir Path charts) throws IOException {
        helm("upgrade", "shop", CHART.writeIn(charts), "--set", "tag=three", "--history-max", 2);

        live().refresh();

        assertThat(job.lines()).containsExactly("3 Deployed Outside Jenkins", "2 Superseded #2", "1 Superseded #1");
        assertThat(fields(Comparison.inCluster(job.row(2), job.row(3), live()).diff()))
                .containsExactly(new FieldChange("data.tag", "two", "three"));
        assertThatThrownBy(() -> live().previewRollback(job.row(1).entry()))
                .hasMessageContaining("no longer has revision 1");
    }

    @Test
    void aRevisionOfTheSameNumberFromANewInstallIsNotTakenForTheOld(@TempDir Path charts) throws IOException {
        Entry old = job.row(1).entry();
        helm("uninstall", "shop");
        helm("install", "shop", CHART.writeIn(charts), "--set", "tag=new");

        assertThatThrownBy(() -> live().previewRollback(old)).hasMessageContaining("no longer has revision 1");
        assertThat(job.lines()).containsExactly("1 Deployed Outside Jenkins", "2 Superseded #2", "1 Superseded #1");
    }

    @Test
    void aReleaseThatHelmUninstalledWithItsHistoryCanBeBroughtBack() throws IOException {
        helm("uninstall", "shop", "--keep-history");
        live().refresh();
        assertThat(job.lines()).containsExactly("– Uninstalled Outside Jenkins", "2 Superseded #2", "1 Superseded #1");

        rollbacks.start(job.history, control.connection(), order(2, ""));
        queued.forEach(Runnable::run);

        assertThat(job.lines()).startsWith("3 Deployed Release page");
        assertThat(tag()).isEqualTo("two");
    }

    @Test
    void anEditInTheClusterIsDriftAndARollbackWarnsBeforeItOverwritesIt() throws IOException {
        assertThat(live().previewRollback(job.row(1).entry()).conflicts()).isEmpty();
        assertThat(live().drift().isEmpty()).isTrue();

        control.client()
                .configMaps()
                .inNamespace(shop.namespace())
                .withName("shop")
                .edit(map -> {
                    map.getData().put("tag", "edited");
                    return map;
                });

        assertThat(fields(live().drift()))
                .extracting(field -> field.path() + " " + field.before() + " " + field.after())
                .containsExactly("data.tag two edited");
        assertThat(live().previewRollback(job.row(1).entry()).conflicts())
                .contains("data.tag")
                .doesNotContain("--force");

        rollbacks.start(job.history, control.connection(), order(1, ""));
        queued.forEach(Runnable::run);

        assertThat(tag()).isEqualTo("one");
    }

    @Test
    void aRefreshThatFailsSaysWhyUntilOneSucceeds() throws IOException {
        LiveRelease.refreshAll(
                job.history,
                cluster -> {
                    throw new BerthException("no such credentials");
                },
                Clock.systemUTC());
        assertThat(Listing.of(List.of(job.view()), name -> null).problems())
                .containsExactly("The last refresh of " + shop + " failed: no such credentials");
        assertThat(job.lines()).containsExactly("2 Deployed #2", "1 Superseded #1");

        LiveRelease.refreshAll(job.history, cluster -> control.connection(), Clock.systemUTC());

        assertThat(job.release().problem()).isEmpty();
        assertThat(job.release().refreshed()).isNotNull();
    }

    @Test
    void aRollbackIsRecordedBeforeItStartsAndRunsOnceHoweverOftenItIsConfirmed() throws IOException {
        Rollbacks.Order order = order(1, " bad\nprices ");
        rollbacks.start(job.history, control.connection(), order);
        rollbacks.start(job.history, control.connection(), order);
        rollbacks.closeAbandoned(job.history);
        assertThat(job.lines()).startsWith("– In progress Release page", "2 Deployed #2");
        assertThat(tag()).isEqualTo("two");

        queued.forEach(Runnable::run);
        rollbacks.start(job.history, control.connection(), order);
        live().refresh();

        assertThat(queued).hasSize(1);
        assertThat(tag()).isEqualTo("one");
        assertThat(job.lines()).containsExactly("3 Deployed Release page", "2 Superseded #2", "1 Superseded #1");
        assertThat(job.row(3).entry().by().user()).isEqualTo("bo");
        assertThat(job.row(3).remark()).isEqualTo("Rollback to 1: bad prices");
    }

    @Test
    void aRollbackIsRefusedIfTheReleaseHasMovedOnSinceThePreview() throws IOException {
        Rollbacks.Order order = order(1, "bad prices");
        deploy("three");

        Entry.Source source = rollbacks.start(job.history, control.connection(), order);
        queued.forEach(Runnable::run);

        assertThat(job.lines()).startsWith("– Refused Release page", "3 Deployed #3");
        assertThat(job.history.report(source).orElseThrow().cause()).contains("has moved on");
        assertThat(job.rows().get(0).remark())
                .startsWith("Rollback to 1: bad prices – ")
                .contains("has moved on");
        assertThat(job.rows().get(0).entry().details())
                .extracting(Entry.Details::restores, Entry.Details::reason)
                .containsExactly(job.row(1).entry().id(), "bad prices");
        assertThat(tag()).isEqualTo("three");
    }

    @Test
    void aRollbackThatARestartCutShortIsClosedAndStillNamesItsUser() throws IOException {
        Entry.Source source = rollbacks.start(job.history, control.connection(), order(1, ""));

        new Rollbacks(Runnable::run, Clock.systemUTC()).closeAbandoned(job.history);

        Report report = job.history.report(source).orElseThrow();
        assertThat(job.lines()).startsWith("– Failed Release page");
        assertThat(report.cause()).startsWith("Rollback to 1 was cut short when Jenkins stopped");
        assertThat(report.entry().by().user()).isEqualTo("bo");
    }

    @Test
    void aRollbackThatARestartCutAfterItsRevisionWasStoredKeepsItsOneRow() throws IOException {
        Rollbacks.Order order = order(1, "bad prices");
        rollbacks.start(job.history, control.connection(), order);
        Revision pending =
                new Revision(shop, 3, RevisionStatus.PENDING_ROLLBACK, Instant.now(), "shop", "1", "", "", order.by());
        new Rollbacks(Runnable::run, Clock.systemUTC()).closeAbandoned(job.history);

        try (Cluster cluster = Cluster.connect(control.connection())) {
            List<Revision> found = new ArrayList<>(new Releases(cluster, Events.NONE).history(shop, 0));
            found.add(pending);
            job.history.change(order.target(), known -> known.refreshedWith(known, found, Instant.now()));
        }

        assertThat(job.lines()).containsExactly("3 Failed Release page", "2 Deployed #2", "1 Superseded #1");
        assertThat(job.row(3).entry().details().reason()).isEqualTo("bad prices");
    }

    @Test
    void aJobsRefreshFindsAReleaseThatWasInstalledAgain(@TempDir Path charts) throws IOException {
        helm("uninstall", "shop");
        live().refresh();
        helm("install", "shop", CHART.writeIn(charts), "--set", "tag=new");

        LiveRelease.refreshAll(job.history, cluster -> control.connection(), Clock.systemUTC());

        assertThat(job.lines()).startsWith("1 Deployed Outside Jenkins", "– Uninstalled Outside Jenkins");
        assertThat(live().content(job.row(1).entry()).values()).isEqualTo("tag: new\n");
    }

    private void deploy(String tag) throws IOException {
        try (Cluster cluster = Cluster.connect(control.connection())) {
            DeployRequest request = DeployRequest.builder(shop)
                    .installIfMissing(true)
                    .values(Map.of("tag", tag))
                    .build();
            job.build(new Releases(cluster, Events.NONE).upgrade(CHART.load(), request));
        }
    }

    private void helm(Object... arguments) {
        Object[] all = Stream.concat(
                        Stream.of(arguments), Stream.of("-n", shop.namespace(), "--kubeconfig", control.kubeconfig()))
                .toArray();
        Program.HELM.run(all).succeeded();
    }

    private LiveRelease live() {
        return new LiveRelease(job.history, job.release().target(), cluster -> control.connection(), Clock.systemUTC());
    }

    private Rollbacks.Order order(int revision, String reason) throws IOException {
        Entry to = job.row(revision).entry();
        LiveRelease.RollbackPreview preview = live().previewRollback(to);
        return new Rollbacks.Order(
                job.release().target(),
                to,
                preview.plan().token(),
                "click",
                new Provenance(
                        "bo",
                        "",
                        "release/"
                                + JobView.nameOfReport(
                                        Entry.Source.page("click").reportId()),
                        ""),
                reason,
                !preview.conflicts().isEmpty());
    }

    private String tag() {
        return control.client()
                .configMaps()
                .inNamespace(shop.namespace())
                .withName("shop")
                .get()
                .getData()
                .get("tag");
    }

    private static List<FieldChange> fields(ReleaseDiff diff) {
        return diff.objects().stream()
                .flatMap(change -> change.fields().stream())
                .toList();
    }
}
