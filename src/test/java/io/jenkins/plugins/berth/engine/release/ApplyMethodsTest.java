package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Manifests.chart;
import static io.jenkins.plugins.berth.engine.release.Manifests.configMap;
import static io.jenkins.plugins.berth.engine.release.Manifests.definition;
import static io.jenkins.plugins.berth.engine.release.Manifests.deployment;
import static io.jenkins.plugins.berth.engine.release.Manifests.widget;
import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.OperationOptions.ServerSide;
import io.jenkins.plugins.berth.testing.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever Helm can upgrade, Berth can. */
@Execution(ExecutionMode.CONCURRENT)
class ApplyMethodsTest {
    private static final String REPEATS = ", env: [{name: MODE, value: default}, {name: MODE, value: override}],"
            + " ports: [{containerPort: 80, name: a}, {containerPort: 80, name: b}]";

    private final Site site = new Site();
    private final String group = site.namespace + ".example.org";

    @TempDir
    private Path folder;

    @Test
    void aReleaseOfHelm3KeepsItsBehaviour() {
        site.run(
                        Program.HELM_3,
                        "install",
                        "shop",
                        Manifests.files(deployment("minReadySeconds: 1", "image: one" + REPEATS))
                                .writeIn(folder))
                .succeeded();
        Site.CLUSTER.patch(
                site.ref("apps/v1", "Deployment", "web"),
                Patch.json(List.of(
                        Map.of("op", "replace", "path", "/spec/template/spec/containers/0/image", "value", "hotfix"),
                        Map.of(
                                "op",
                                "add",
                                "path",
                                "/spec/template/spec/containers/0/env/-",
                                "value",
                                Map.of("name", "THEIRS", "value", "x")))));

        site.deploy(chart(deployment("", "image: two" + REPEATS.replace("override", "later"))));

        assertThat(container().at("image").string()).isEqualTo("two");
        assertThat(container().at("env").items())
                .extracting(entry -> entry.at("value").string())
                .containsExactly("default", "later", "x");
        assertThat(site.live("apps/v1", "Deployment", "web")
                        .at("spec", "minReadySeconds")
                        .exists())
                .isFalse();
        assertThat(method(2)).isEqualTo("csa");
        site.helm(
                        "upgrade",
                        "shop",
                        Manifests.files(deployment("", "image: three" + REPEATS))
                                .writeIn(folder))
                .succeeded();
    }

    @Test
    void onlyARevisionThatDeployedChangesHowHelmGoesOn() {
        site.deploy("{}", options().serverSide(ServerSide.FALSE));
        failure(() -> site.deploy("{doomed: true}", options().serverSide(ServerSide.TRUE)));
        site.deploy("{extra: {old: x}}");
        site.deploy("{message: new}", options().serverSide(ServerSide.TRUE));
        assertThat(site.configMap("a").getData()).containsOnlyKeys("message");
        site.deploy("{}");
        site.rollback(3);

        assertThat(IntStream.rangeClosed(1, 6).mapToObj(this::method))
                .containsExactly("csa", "csa", "csa", "ssa", "ssa", "csa");
    }

    @Test
    void repeatedNamesOnTheServerAreRefusedWithTheWayOut() {
        assertThat(failure(() -> site.deploy(chart(deployment("", "image: one" + REPEATS))))
                        .cause())
                .contains("--server-side=false");
        assertThat(site.statuses()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void aReleaseThatAProgramMadeWithHelmsSdkUpgrades(String onServer) {
        site.helm("install", "shop", Shop.FILES.writeIn(folder), "--set", "extra.old=x", "--server-side=" + onServer)
                .succeeded();
        // The SDK writes what the command does, but names its field manager after the program.
        Site.CLUSTER.patch(
                site.ref("v1", "ConfigMap", "a"),
                Patch.json(List.of(Map.of(
                        "op",
                        "replace",
                        "path",
                        "/metadata/managedFields/0/manager",
                        "value",
                        "terraform-provider-helm"))));
        assertThat(site.configMap("a").getMetadata().getManagedFields())
                .singleElement()
                .extracting("manager")
                .isEqualTo("terraform-provider-helm");

        site.deploy("{message: new}");

        assertThat(site.configMap("a").getData()).isEqualTo(Map.of("message", "new"));
    }

    @Test
    void replacingOverwritesWhatOthersAddedAndNeedsTheClient() {
        site.deploy("{}");
        site.edit("kubectl-edit", configMap("a", "theirs: x"));
        assertThat(failure(() -> site.deploy("{}", options().forceReplace(true)))
                        .cause())
                .contains("--server-side=false");

        site.deploy("{}", options().forceReplace(true).serverSide(ServerSide.FALSE));

        assertThat(site.configMap("a").getData()).containsOnlyKeys("message");
    }

    @ParameterizedTest
    @EnumSource(names = {"TRUE", "FALSE"})
    void aHookWithAGeneratedNameRunsForEachRevision(ServerSide serverSide) {
        Chart chart = chart(Manifests.hookJob("x", "pre-install,pre-upgrade", "containers: [{name: j, image: j}]")
                .replace("name: x", "generateName: migrate-"));
        DeployRequest request = site.request("{}")
                .options(options().serverSide(serverSide).build())
                .build();

        String first =
                site.releases.upgrade(chart, request).hooks().get(0).object().name();
        assertThat(site.plan(chart).diff().isEmpty()).isTrue();
        String second =
                site.releases.upgrade(chart, request).hooks().get(0).object().name();

        assertThat(List.of(first, second))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("migrate-\\w{5}") && site.job(name) != null);
    }

    @Test
    void anInstallRenewsAnOlderCrdUnlessThatDropsAStoredVersion() {
        site.deploy(Manifests.files(widget(group, "a: x"))
                .file("crds/w.yaml", definition(group, "a"))
                .load());
        site.uninstall();
        site.deploy(Manifests.files(widget(group, "a: x, b: z"))
                .file("crds/w.yaml", definition(group, "a", "b"))
                .load());
        assertThat(site.live(group + "/v1", "Widget", "w").at("spec", "b").string())
                .isEqualTo("z");
        site.uninstall();

        site.deploy(Manifests.files("")
                .file("crds/w.yaml", definition(group, "a").replace("name: v1", "name: v2"))
                .load());

        assertThat(site.log).anyMatch(line -> line.contains("stored in its version v1"));
        assertThat(Site.CLUSTER.list(Query.of(group + "/v1", "Widget"))).isEmpty();
    }

    @Test
    void aPlanThatUpdatesACrdShowsTheFieldsThatOnlyTheNewOneAllows() {
        site.deploy(Manifests.files(widget(group, "a: x"))
                .file("crds/w.yaml", definition(group, "a"))
                .load());
        Chart next = Manifests.files(widget(group, "a: x, b: z"))
                .file("crds/w.yaml", definition(group, "a", "b"))
                .load();
        DeployRequest updating =
                site.request("{}").crds(DeployRequest.Crds.UPDATE).build();

        assertThatThrownBy(() -> site.plan(next)).hasMessageContaining("spec.b");
        ReleasePlan plan = site.releases.plan(next, updating);

        assertThat(plan.diff().text()).contains("+ spec.b: z");
        assertThat(site.releases.upgrade(next, updating).diff()).isEqualTo(plan.diff());
    }

    @Test
    void aCrdThatAnUninstallKeptGoesToTheNextInstallButOneInUseDoesNot() {
        Chart chart = chart(definition(group, "a"));
        DeployRequest other =
                DeployRequest.builder(new ReleaseId(site.namespace, "other")).build();
        site.deploy(chart);
        assertThat(failure(() -> site.releases.install(chart, other)).cause())
                .contains("belongs to release " + site.id);

        site.uninstall();

        assertThat(site.releases.install(chart, other).outcome()).isEqualTo(Deployment.Outcome.SUCCEEDED);
    }

    @Test
    void aLookupOfAKindThatAServedVersionLacksFindsNothing() {
        site.deploy(
                chart(
                        configMap(
                                "a",
                                "message: 'n{{ len (lookup `policy/v1` `PodSecurityPolicy` `` `x`) }}{{ len (lookup `policy/v1` `PodSecurityPolicy` `` ``) }}'")));

        assertThat(site.messages()).isEqualTo(Map.of("a", "n00"));
    }

    private Tree container() {
        return site.live("apps/v1", "Deployment", "web")
                .at("spec", "template", "spec", "containers")
                .items()
                .get(0);
    }

    private String method(int revision) {
        return Tree.of(Records.read(site, revision), "apply_method").string();
    }
}
