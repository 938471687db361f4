package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class OwnershipTest {
    private final Site site = new Site();
    private final ReleaseId other = new ReleaseId(site.namespace, "other");

    @Test
    void anObjectOfNoReleaseIsAdoptedOnlyOnRequest() {
        makeByHand("a");
        Deployment refused = failure(() -> site.deploy("{}"));
        assertThat(refused.cause())
                .contains("maps.yaml", "ConfigMap " + site.namespace + "/a", "no release", "--take-ownership");
        assertThat(site.statuses()).isEmpty();

        site.deploy(site.request("{message: by hand}").takeOwnership(true));
        assertThat(site.configMap("a").getMetadata().getAnnotations())
                .containsEntry("meta.helm.sh/release-name", "shop");
    }

    @Test
    void anObjectThatAnotherReleaseTookIsNeitherTakenBackNorDeleted() {
        site.deploy("{}");
        assertThat(failure(() -> site.releases.install(
                                Shop.CHART, DeployRequest.builder(other).build()))
                        .cause())
                .contains("belongs to release " + site.id);
        site.releases.install(
                Shop.CHART, DeployRequest.builder(other).takeOwnership(true).build());

        assertThat(failure(() -> site.deploy("{message: mine}")).cause()).contains("belongs to release " + other);
        assertThat(site.uninstall().kept()).extracting(ObjectId::name).containsExactly("a");
        assertThat(site.messages()).isEqualTo(Map.of("a", "hello"));
    }

    @Test
    void manyObjectsOfOneKindAreCheckedLikeFew() {
        makeByHand("m7");
        List<String> names = IntStream.range(0, 15).mapToObj(n -> "m" + n).toList();
        assertThat(failure(() -> site.deploy("maps: " + names)).cause())
                .contains("/m7 exists")
                .hasLineCount(1);
    }

    @Test
    void whatSomebodyElseMadeUnderTheNameOfAnObjectThatWasNeverAppliedIsLeftAlone() {
        site.deploy("{}");
        failure(() -> site.deploy("{maps: [a, b], hooks: [{name: bad, pod: true, exit: 1, events: pre-upgrade}]}"));
        makeByHand("b");
        site.deploy("{maps: [a]}");
        assertThat(site.messages()).containsEntry("b", "by hand");
    }

    @Test
    void aHookDoesNotReplaceAnotherReleasesObject() {
        Chart account = ChartFiles.named("account")
                .template("a.yaml", "{apiVersion: v1, kind: ServiceAccount, metadata: {name: x}}")
                .load();
        site.releases.install(account, DeployRequest.builder(other).build());
        assertThat(failure(() -> site.deploy("hooks: [{name: x, instant: true, events: pre-install}]"))
                        .cause())
                .contains("an object of release " + other);
    }

    @Test
    void aFieldThatSomebodyElseSetIsTakenOnlyByForce() {
        site.deploy("{}");
        Site.CLUSTER.patch(
                new ObjectRef("v1", "ConfigMap", site.namespace, "a"),
                Patch.merge(Map.of("data", Map.of("message", "theirs"))),
                WriteOptions.by("editor"));
        assertThat(failure(() -> site.deploy("{message: new}")).cause())
                .contains(".data.message", "editor", "--force-conflicts");
        site.deploy("{message: new}", options().forceConflicts(true));
        assertThat(site.messages()).isEqualTo(Map.of("a", "new"));
    }

    private void makeByHand(String name) {
        Site.CLUSTER.create(Map.of(
                "apiVersion",
                "v1",
                "kind",
                "ConfigMap",
                "metadata",
                Map.of("name", name, "namespace", site.namespace),
                "data",
                Map.of("message", "by hand")));
    }
}
