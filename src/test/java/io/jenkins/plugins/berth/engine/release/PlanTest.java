package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class PlanTest {
    private final Site site = new Site();

    @Test
    void aPlanShowsEachFieldThatWouldChangeAndChangesNothing() {
        site.deploy("{maps: [a, b], web: {image: 'web:1'}}");
        assertThat(plan("{}").diff().isEmpty()).isTrue();

        ReleasePlan plan = plan("{maps: [a, c], web: {image: 'web:2'}, hooks: [{name: migrate, events: pre-upgrade}]}");

        assertThat(plan.diff().text().replace(site.namespace, "NS"))
                .startsWith(
                        """
                ConfigMap NS/c added
                  + apiVersion: v1
                  + data.message: hello
                Deployment NS/web changed
                  - spec.template.spec.containers[name=web].image: web:1
                  + spec.template.spec.containers[name=web].image: web:2
                ConfigMap NS/b removed
                  - apiVersion: v1
                  - data.message: hello
                Hook Job NS/migrate added
                        """);
        assertThat(plan.hooks()).containsExactly("pre-upgrade Job migrate");
        assertThat(plan.revision().number()).isEqualTo(2);
        assertThat(site.statuses()).containsExactly("1 deployed");
        assertThat(site.messages()).containsOnlyKeys("a", "b");
    }

    @Test
    void anApprovedPlanIsAppliedOnceAndOnlyAsApproved() {
        String token = plan("{message: approved}").token();
        assertThat(failure(() -> site.deploy("{message: other}", options().planToken(token)))
                        .cause())
                .contains("would not apply what the plan showed");
        assertThat(failure(() -> site.deploy("{}", options().planToken("yes"))).cause())
                .contains("not the token of a plan");

        site.deploy("{message: approved}", options().planToken(token).operationId("one"));
        assertThat(site.deploy("{message: approved}", options().planToken(token).operationId("one"))
                        .revision()
                        .number())
                .isEqualTo(1);
        assertThat(failure(() -> site.deploy("{message: approved}", options().planToken(token)))
                        .cause())
                .contains("has moved on", "is now 1");
        assertThat(site.statuses()).containsExactly("1 deployed");
    }

    @Test
    void aReinstalledReleaseHasMovedOnEvenAtTheSameRevision() {
        site.deploy("{}");
        String token = plan("{message: approved}").token();
        site.uninstall();
        site.deploy("{}");
        assertThat(failure(() -> site.deploy("{message: approved}", options().planToken(token)))
                        .cause())
                .contains("has moved on");
    }

    @Test
    void generatedFieldsAreNamedAndDoNotSpoilThePlanButAChangedTemplateDoes() {
        String template =
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: g}, data: {key: 'k{{ randAlphaNum 20 }}', day: 'd{{ now | date \"20060102\" }}'}}";
        Chart chart = ChartFiles.named("shop").template("g.yaml", template).load();
        String token = site.releases.plan(chart, site.request("{}").build()).token();
        assertThat(site.log).anyMatch(line -> line.contains("data.key") && line.contains("data.day"));
        DeployRequest approved =
                site.request("{}").options(options().planToken(token).build()).build();

        Chart edited = ChartFiles.named("shop")
                .template("g.yaml", template.replace("20 }}", "21 }}"))
                .load();
        assertThat(failure(() -> site.releases.upgrade(edited, approved)).outcome())
                .isEqualTo(Deployment.Outcome.REFUSED);
        site.releases.upgrade(chart, approved);
        assertThat(site.configMap("g").getData().get("key")).hasSize(21);
    }

    @Test
    void aRollbackHasAPreviewAndATokenToo() {
        site.deploy("{message: one}");
        site.deploy("{message: two}");
        ReleasePlan plan = site.releases.plan(
                RollbackRequest.toLastSuccessful(site.id, options().build()));
        assertThat(plan.diff().objects().get(0).fields())
                .containsExactly(new FieldChange("data.message", "two", "one"));

        OperationOptions approved = options().planToken(plan.token()).build();
        assertThat(failure(() -> site.releases.rollback(RollbackRequest.toRevision(site.id, 2, approved)))
                        .cause())
                .contains("Plan again");
        site.releases.rollback(RollbackRequest.toRevision(site.id, 1, approved));
        assertThat(site.messages()).isEqualTo(Map.of("a", "one"));
    }

    @Test
    void revisionsCompareAlikeInTheClusterAndFromTheirKeptManifests() {
        Deployment first = site.deploy("{maps: [a, b]}");
        Deployment second = site.deploy("{message: two}");
        assertThat(site.releases.diff(site.id, 1, 2).summary()).isEqualTo("0 added, 1 changed, 1 removed");
        assertThat(Releases.compare(first.manifest(), second.manifest()))
                .isEqualTo(site.releases.diff(site.id, 1, 2))
                .isEqualTo(second.diff());
    }

    @Test
    void driftIsWhatOthersChangedRemovedOrAddedEvenToThoseWhoMayOnlyRead() {
        site.deploy("{maps: [a, b], password: hunter2, web: {image: web}}");
        assertThat(site.releases.drift(site.id).isEmpty()).isTrue();

        patch("v1", "ConfigMap", "a", Map.of("data", Map.of("theirs", "fine")));
        patch("v1", "Secret", "login", Map.of("stringData", Map.of("password", "changed")));
        patch("apps/v1", "Deployment", "web", Map.of("spec", Map.of("replicas", 0)));
        Site.CLUSTER.delete(new ObjectRef("v1", "ConfigMap", site.namespace, "b"));

        String expected =
                """
                Secret NS/login changed
                  By berth at TIME:
                  - data.password: ****
                  + data.password: ****
                ConfigMap NS/a changed
                  By berth at TIME:
                  + data.theirs: fine
                ConfigMap NS/b removed
                  - apiVersion: v1
                  - data.message: hello
                Deployment NS/web changed
                  By berth at TIME:
                  - spec.replicas: 1
                  + spec.replicas: 0
                """;
        assertThat(driftText(site.releases)).isEqualTo(expected);
        Path reader = TestCluster.shared()
                .kubeconfigWith(site.namespace, Rights.to("get,list", "secrets", "configmaps", "deployments.apps"));
        try (Cluster readOnly =
                Cluster.connect(Connection.kubeconfigFile(reader).build())) {
            assertThat(driftText(new Releases(readOnly, Events.NONE))).isEqualTo(expected);
        }
    }

    private String driftText(Releases releases) {
        return releases.drift(site.id).text().replace(site.namespace, "NS").replaceAll(" at \\S+Z", " at TIME");
    }

    private ReleasePlan plan(String values) {
        return site.releases.plan(Shop.CHART, site.request(values).build());
    }

    private void patch(String apiVersion, String kind, String name, Map<String, Object> changes) {
        Site.CLUSTER.patch(new ObjectRef(apiVersion, kind, site.namespace, name), Patch.merge(changes));
    }
}
