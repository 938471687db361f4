package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Leases;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.DeployRequest.PreviousValues;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.Deployment.Outcome;
import io.jenkins.plugins.berth.engine.release.OperationOptions.DryRun;
import io.jenkins.plugins.berth.engine.release.OperationOptions.Wait;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class LifecycleTest {
    private static final String INVALID = "{maps: [a, Not_A_Name], message: bad}";
    private static final String DOOMED = "{doomed: true, message: bad}";

    private final Site site = new Site();

    @Test
    void installsUpgradesRollsBackAndUninstalls() {
        Deployment installed =
                site.deploy("{maps: [a, b], web: {image: 'web:1'}}", options().waitFor(Wait.READY));
        assertThat(installed.action()).isEqualTo(Action.INSTALL);
        assertThat(installed.notes()).isEqualTo("Revision 1 says hello.");
        assertThat(installed.revision().chart()).isEqualTo("shop-1.0.0");
        assertThat(installed.revision().appVersion()).isEqualTo("7.1");
        assertThat(installed.objects()).hasSize(3).allMatch(object -> object.state() == ObjectStatus.State.READY);

        Deployment upgraded = site.deploy("{maps: [b, c], message: new}");
        assertThat(upgraded.diff().summary()).isEqualTo("1 added, 1 changed, 2 removed");
        assertThat(site.messages()).isEqualTo(Map.of("b", "new", "c", "new"));

        assertThat(site.rollback(0).revision().description()).isEqualTo("Rollback to 1");
        assertThat(site.messages()).isEqualTo(Map.of("a", "hello", "b", "hello"));
        assertThat(site.helmStatuses()).containsExactly("1 superseded", "2 superseded", "3 deployed");

        assertThat(site.uninstall().diff().summary()).isEqualTo("0 added, 0 changed, 3 removed");
        assertThat(site.messages()).isEmpty();
        assertThat(site.statuses()).isEmpty();
        assertThat(Site.CLUSTER.list(Leases.in(site.namespace))).isEmpty();
    }

    @Test
    void aNameInUseIsRefusedUnlessItsReleaseIsReplaced() {
        site.deploy("{}");
        DeployRequest replacing = site.request("{}").replace(true).build();
        assertThat(failure(() -> site.releases.install(Shop.CHART, replacing)).cause())
                .startsWith("cannot reuse a name");

        site.releases.uninstall(
                UninstallRequest.builder(site.id).keepHistory(true).build());
        assertThat(site.statuses()).containsExactly("1 uninstalled");
        assertThat(failure(() -> site.releases.install(
                                Shop.CHART, site.request("{}").build()))
                        .cause())
                .contains("--replace");

        site.releases.install(Shop.CHART, replacing);
        assertThat(site.statuses()).containsExactly("1 superseded", "2 deployed");
    }

    @Test
    void aMissingReleaseIsNamed() {
        assertThat(failure(() -> site.deploy(site.request("{}").installIfMissing(false)))
                        .cause())
                .contains("has no deployed releases");
        assertThat(failure(() -> site.rollback(0)).cause()).contains("not found", "shop");
        assertThat(failure(site::uninstall).outcome()).isEqualTo(Outcome.REFUSED);
        assertThatThrownBy(() -> site.releases.history(site.id, 0)).isInstanceOf(ReleaseNotFoundException.class);
        assertThat(site.releases
                        .uninstall(UninstallRequest.builder(site.id)
                                .ignoreNotFound(true)
                                .build())
                        .revision())
                .isNull();
    }

    @Test
    void theNamespaceIsCreatedOnRequestAndOnlyForAChartThatRenders() {
        Site absent = new Site(TestCluster.uniqueName());
        assertThat(failure(() -> absent.deploy("{}")).cause()).contains("not found", "--create-namespace");
        assertThat(failure(() -> absent.deploy(absent.request("{maps: true}").createNamespace(true)))
                        .cause())
                .contains("maps.yaml");
        assertThat(Site.CLIENT.namespaces().withName(absent.namespace).get()).isNull();

        absent.deploy(absent.request("{}").createNamespace(true));
        assertThat(absent.messages()).containsOnlyKeys("a");
    }

    @Test
    void aChartMayContainItsOwnNamespace() {
        Site absent = new Site(TestCluster.uniqueName());
        Chart chart = Shop.copy()
                .template("ns.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: '{{ .Release.Namespace }}'}}")
                .load();
        absent.releases.install(
                chart, absent.request("{}").createNamespace(true).build());
        assertThat(absent.messages()).containsOnlyKeys("a");

        absent.uninstall();
        assertThat(Site.CLUSTER
                        .get(new ObjectRef("v1", "Namespace", "", absent.namespace))
                        .filter(live ->
                                !Tree.of(live, "metadata", "deletionTimestamp").exists()))
                .isEmpty();
    }

    @Test
    void dryRunsChangeNothingAndOnlyTheServersFindsAnInvalidObject() {
        DeployRequest client = site.request(INVALID)
                .options(options().dryRun(DryRun.CLIENT).includeRecord(true).build())
                .build();
        Deployment rendered = site.releases.install(Shop.CHART, client);
        assertThat(rendered.outcome()).isEqualTo(Outcome.DRY_RUN);
        assertThat(rendered.record().manifest()).contains("name: Not_A_Name");
        assertThat(failure(() -> site.deploy(INVALID, options().dryRun(DryRun.SERVER)))
                        .cause())
                .contains("metadata.name");
        assertThat(site.deploy("{}", options().dryRun(DryRun.SERVER)).diff().summary())
                .startsWith("1 added");
        assertThat(site.statuses()).isEmpty();
        assertThat(site.messages()).isEmpty();
    }

    @Test
    void earlierValuesAreKeptAsInHelm() {
        site.deploy("{message: one, extra: {big: 1000000}}");
        site.deploy("{}");
        assertThat(site.configMap("a").getData()).isEqualTo(Map.of("message", "one", "big", "1e+06"));

        Chart changed = Shop.CHART.withValues(MapEdits.with(Shop.CHART.values(), List.of("z"), "maps"));
        site.releases.upgrade(
                changed,
                site.request("{extra: {x: two}}")
                        .previousValues(PreviousValues.REUSE)
                        .build());
        assertThat(site.configMap("a").getData()).containsOnlyKeys("message", "big", "x");

        site.releases.upgrade(
                changed,
                site.request("{}")
                        .previousValues(PreviousValues.RESET_THEN_REUSE)
                        .build());
        assertThat(site.messages()).isEqualTo(Map.of("z", "one"));

        site.deploy(site.request("{}").previousValues(PreviousValues.RESET));
        assertThat(site.configMap("a").getData()).isEqualTo(Map.of("message", "hello"));
    }

    @Test
    void theCommandRollsBackToThePreviousRevisionAndTheStepToTheLastGoodOne() {
        site.deploy("{message: good}");
        failure(() -> site.deploy(DOOMED));
        site.deploy("{message: newest}");

        Deployment step = site.releases.rollback(
                RollbackRequest.toLastSuccessful(site.id, options().build()));
        assertThat(step.revision().description()).isEqualTo("Rollback to 1");
        assertThat(site.rollback(0).revision().description()).isEqualTo("Rollback to 3");
        assertThat(failure(() -> site.rollback(9)).cause()).contains("no revision 9");
    }

    @Test
    void aFailedRevisionThatWasSupersededIsNotRolledBackTo(@TempDir Path folder) {
        failure(() -> site.deploy(DOOMED));
        site.helm("upgrade", "shop", Shop.FILES.writeIn(folder), "--reset-values")
                .succeeded();
        assertThat(site.statuses()).containsExactly("1 superseded", "2 deployed");
        RollbackRequest request =
                RollbackRequest.toLastSuccessful(site.id, options().build());
        assertThat(failure(() -> site.releases.rollback(request)).cause()).contains("deployed successfully");
    }

    @Test
    void aFailedUpgradeIsRolledBackOnRequest() {
        site.deploy("{message: good}");
        Deployment failed = failure(() -> site.deploy(
                site.request("{maps: [a, b], doomed: true, message: bad}").rollbackOnFailure(true)));
        assertThat(failed.outcome()).isEqualTo(Outcome.ROLLED_BACK);
        assertThat(failed.revision().number()).isEqualTo(2);
        assertThat(failed.restored().number()).isEqualTo(3);
        assertThat(failed.cause()).contains("has been rolled back", "no-such-class");
        assertThat(site.messages()).isEqualTo(Map.of("a", "good"));
        assertThat(site.statuses()).containsExactly("1 superseded", "2 failed", "3 deployed");
    }

    @Test
    void aFailedInstallIsUninstalledOnRequest() {
        Deployment failed = failure(() -> site.deploy(site.request(DOOMED).rollbackOnFailure(true)));
        assertThat(failed.outcome()).isEqualTo(Outcome.ROLLED_BACK);
        assertThat(site.messages()).isEmpty();
        assertThat(site.statuses()).isEmpty();
    }

    @Test
    void cleaningUpRemovesOnlyWhatTheFailedUpgradeCreated() {
        site.deploy("{}");
        failure(() -> site.deploy("{maps: [a, b], doomed: true}", options().cleanupOnFailure(true)));
        assertThat(site.messages()).containsOnlyKeys("a");
    }

    @Test
    void trimmingKeepsTheDeployedRevisionAndLosesNoObjectOfAFailedOne() {
        site.deploy("{}");
        failure(() -> site.deploy("{maps: [stray], doomed: true}", options().historyMax(2)));
        failure(() -> site.deploy("{maps: [], doomed: true}", options().historyMax(2)));
        assertThat(site.statuses()).containsExactly("1 deployed", "3 failed");
        assertThat(site.messages()).containsKey("stray");

        site.deploy("{maps: [b]}", options().historyMax(2));
        assertThat(site.statuses()).containsExactly("3 failed", "4 deployed");
        assertThat(site.messages()).containsOnlyKeys("b");
    }

    @Test
    void objectsMarkedKeepOutliveUpgradeAndUninstall() {
        site.deploy("{maps: [a, b, c], kept: [a, b]}");
        assertThat(site.deploy("{maps: [b, c], kept: [b]}").kept())
                .extracting(ObjectId::name)
                .containsExactly("a");
        assertThat(site.uninstall().kept()).extracting(ObjectId::name).containsExactly("b");
        assertThat(site.messages()).containsOnlyKeys("a", "b");
    }

    @Test
    void labelsAreCarriedForwardAndRemovedByNull() {
        site.deploy(site.request("{}").labels(Map.of("team", "blue", "tier", "web")));
        site.deploy(site.request("{}")
                .labels(Map.of("tier", "null"))
                .options(options().description("tidied").build()));
        ReleaseRecord record = site.releases.get(site.id, 0);
        assertThat(record.labels()).containsEntry("team", "blue").doesNotContainKey("tier");
        assertThat(record.revision().description()).isEqualTo("tidied");
    }

    @Test
    void statusShowsWhatHasBecomeOfEachObject() {
        site.deploy("{maps: [a, b], web: {image: web, fail: never-ready}}");
        Site.CLIENT.configMaps().inNamespace(site.namespace).withName("b").delete();
        assertThat(site.releases.status(site.id, 0).objects())
                .extracting(status -> status.object().name() + " " + status.state())
                .containsExactly("a READY", "b MISSING", "web IN_PROGRESS");
    }

    @Test
    void templatesSeeTheClusterAndItsObjects() {
        site.deploy("{message: found}");
        Chart chart = ChartFiles.named("probe")
                .template(
                        "NOTES.txt",
                        """
                {{ (lookup "v1" "ConfigMap" .Release.Namespace "a").data.message }}
                {{ len (lookup "v1" "ConfigMap" .Release.Namespace "none") }}
                {{ len (lookup "v1" "Secret" .Release.Namespace "").items }}
                {{ .Capabilities.APIVersions.Has "apps/v1/Deployment" }} {{ .Release.IsUpgrade }}
                {{ .Capabilities.KubeVersion.Version }}""")
                .load();
        assertThat(site.releases
                        .upgrade(chart, site.request("{}").build())
                        .notes()
                        .lines())
                .containsExactly(
                        "found",
                        "0",
                        "1",
                        "true true",
                        Site.CLIENT.getKubernetesVersion().getGitVersion());
    }

    @Test
    void manyObjectsOfOneKindAreAppliedSideBySide() {
        List<String> names = IntStream.range(0, 12).mapToObj(n -> "m" + n).toList();
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(proxy.connection().build())) {
            proxy.pauseBeforeWrite(3);
            Releases releases = new Releases(cluster, Events.NONE).withLeaseDuration(Duration.ofMinutes(5));
            Background<Deployment> install = new Background<>(() ->
                    releases.install(Shop.CHART, site.request("maps: " + names).build()));
            Eventually.holds("three applies in flight", () -> proxy.writes().size() == 5);
            proxy.restore();
            assertThat(install.result().objects()).hasSize(12);
        }
    }
}
