package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Manifests.chart;
import static io.jenkins.plugins.berth.engine.release.Manifests.configMap;
import static io.jenkins.plugins.berth.engine.release.Manifests.failingCheck;
import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A release deletes only what it made. */
@Execution(ExecutionMode.CONCURRENT)
class DeletingTest {
    private static final String CLAIM = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data},"
            + " spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi} } } }";
    private static final Chart ADOPTING =
            chart(configMap("old", "message: chart, more: x"), configMap("new", "message: chart"), failingCheck());

    private final Site site = new Site();

    @ParameterizedTest
    @ValueSource(strings = {"install", "upgrade", "rollback by hand", "uninstall by hand", "next upgrade"})
    void undoingAnAdoptionRestoresTheObject(String how) {
        Map<String, Object> before = site.create("kubectl-create", configMap("old", "message: precious"));
        if (!how.contains("install")) {
            site.deploy(chart(""));
        }

        failure(() -> site.releases.upgrade(
                ADOPTING,
                site.request("{}")
                        .takeOwnership(true)
                        .rollbackOnFailure(!how.contains(" "))
                        .build()));
        switch (how) {
            case "rollback by hand" -> site.rollback(1);
            case "uninstall by hand" -> site.uninstall();
            case "next upgrade" -> site.deploy(chart(""));
            default -> {}
        }

        Tree after = site.live("v1", "ConfigMap", "old");
        assertThat(site.messages()).isEqualTo(Map.of("old", "precious"));
        assertThat(after.at("data")).isEqualTo(Tree.of(before, "data"));
        assertThat(MapEdits.without(after.at("metadata").map(), "resourceVersion"))
                .isEqualTo(MapEdits.without(Tree.of(before, "metadata").map(), "resourceVersion"));
    }

    @Test
    void anAdoptionThatDeployedIsForGoodUnlessTheInstallIsUndone() {
        site.create("kubectl-create", configMap("old", "message: precious"));
        DeployRequest adopting = site.request("{}").takeOwnership(true).build();
        site.releases.upgrade(chart(configMap("old", "message: one")), adopting);
        site.releases.uninstall(
                UninstallRequest.builder(site.id).restoreAdopted(true).build());
        assertThat(site.messages()).isEqualTo(Map.of("old", "precious"));

        site.releases.upgrade(chart(configMap("old", "message: precious")), adopting);
        site.deploy(chart(configMap("old", "message: two")));
        assertThat(site.messages()).isEqualTo(Map.of("old", "two"));
        site.uninstall();
        assertThat(site.messages()).isEmpty();
    }

    @Test
    void undoingAnInstallLeavesWhatAnEarlierUninstallKept() {
        site.deploy("{kept: [a], message: precious}");
        site.uninstall();

        failure(() -> site.deploy(site.request("{doomed: true}").rollbackOnFailure(true)));

        assertThat(site.messages()).isEqualTo(Map.of("a", "precious"));
    }

    @Test
    void anUpgradeKeepsTheReleasesOwnNamespace() {
        site.releases.upgrade(
                chart(namespace(site.namespace)),
                site.request("{}").takeOwnership(true).build());

        assertThat(site.deploy(chart("")).kept()).extracting(ObjectId::name).containsExactly(site.namespace);
        assertThat(phaseOf(site.namespace)).isEqualTo("Active");
    }

    @Test
    void aNamespaceGoesOnlyIfNothingElseWouldGoWithIt() {
        String shared = TestCluster.uniqueName();
        String own = TestCluster.uniqueName();
        site.deploy(chart(namespace(shared), namespace(own), configMap("mine, namespace: " + own, "a: b")));
        new Site(shared).create("somebody", configMap("bystander", "a: b"));

        assertThat(site.plan(chart("")).diff().dataLost())
                .extracting(ObjectId::name)
                .containsExactly(own);
        site.deploy(chart(""));

        assertThat(phaseOf(shared)).isEqualTo("Active");
        assertThat(phaseOf(own)).isNotEqualTo("Active");
        assertThat(site.log).anyMatch(line -> line.contains("it holds ConfigMap " + shared + "/bystander"));
    }

    @Test
    void anObjectThatBecomesAHookOrMovesToCrdsIsNotPruned() {
        site.deploy(chart(configMap("a", "message: one"), configMap("b", "message: one")));

        site.deploy(Manifests.files(configMap("a, annotations: {helm.sh/hook: pre-upgrade}", "message: two"))
                .file("crds/b.yaml", configMap("b", "message: one"))
                .load());

        assertThat(site.messages()).isEqualTo(Map.of("a", "two", "b", "one"));
    }

    @Test
    void aPlanListsApartTheDeletionsThatLoseData() {
        site.deploy(chart(CLAIM, configMap("a", "a: b")));

        assertThat(site.plan(chart("")).diff().text())
                .endsWith("These deletions lose data:\n  PersistentVolumeClaim " + site.namespace + "/data\n");
    }

    @Test
    void anAdoptionIsUndoneByAnotherProcessAfterACrash() {
        site.create("kubectl-create", configMap("old", "message: precious"));
        DeployRequest request = site.request("{}")
                .takeOwnership(true)
                .rollbackOnFailure(true)
                .options(options().build())
                .build();
        site.cutOff("/pods/check", releases -> releases.upgrade(ADOPTING, request));
        assertThat(site.messages()).containsEntry("old", "chart");

        failure(() -> site.releases.upgrade(ADOPTING, request));

        assertThat(site.messages()).isEqualTo(Map.of("old", "precious"));
    }

    @Test
    void aHookReplacesWhatSomebodyElseMadeOnlyOnRequest() {
        site.create("kubectl-create", configMap("a", "message: precious"));
        Chart chart = chart(configMap("a, annotations: {helm.sh/hook: pre-install}", "message: hook"));

        assertThat(failure(() -> site.deploy(chart)).cause()).contains("somebody else made", "--take-ownership");
        assertThat(site.messages()).isEqualTo(Map.of("a", "precious"));

        site.releases.upgrade(chart, site.request("{}").takeOwnership(true).build());
        assertThat(site.messages()).isEqualTo(Map.of("a", "hook"));
    }

    private static String namespace(String name) {
        return "{apiVersion: v1, kind: Namespace, metadata: {name: " + name + "} }";
    }

    private static String phaseOf(String namespace) {
        return Tree.of(
                        Site.CLUSTER
                                .get(new ObjectRef("v1", "Namespace", "", namespace))
                                .orElse(Map.of()),
                        "status",
                        "phase")
                .string();
    }
}
