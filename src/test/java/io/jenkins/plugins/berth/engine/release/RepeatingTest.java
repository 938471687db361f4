package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What the next command makes of one that failed or was cut short. */
@Execution(ExecutionMode.CONCURRENT)
class RepeatingTest {
    private final Site site = new Site();

    @Test
    void aRollbackThatFailedAimsAtTheSameRevisionAgain() {
        site.deploy("{message: good, hooks: [{name: check, events: post-rollback, pod: true, exit: 1}]}");
        site.deploy("{message: bad}");
        failure(() -> site.rollback(0));

        Deployment again = site.releases.rollback(
                RollbackRequest.toRevision(site.id, 0, options().hooks(false).build()));

        assertThat(again.revision().description()).isEqualTo("Rollback to 1");
        assertThat(site.messages()).isEqualTo(Map.of("a", "good"));
    }

    @Test
    void aBareRollbackAfterAnInterruptedOneDoesNotGoBackToWhatThatFledFrom() {
        site.deploy("{message: good}");
        site.deploy("{message: bad}");
        site.cutOff(
                "/configmaps/a",
                releases -> releases.rollback(
                        RollbackRequest.toRevision(site.id, 1, options().build())));

        assertThat(site.rollback(0).revision().description()).isEqualTo("Rollback to 1");
        assertThat(site.messages()).isEqualTo(Map.of("a", "good"));
    }

    @Test
    void afterAFailedInstallTheHooksThatHaveNotSucceededRun() {
        String hooks =
                """
                hooks:
                - {name: account, events: pre-install, instant: true, policy: hook-succeeded, weight: 1}
                - {name: create-db, events: pre-install, weight: 2}
                - {name: seed, events: pre-install, weight: 3, exit: %d}
                - {name: migrate, events: pre-upgrade}
                """;
        failure(() -> site.deploy(hooks.replace("%d", "1")));
        String created = site.job("create-db");
        site.log.clear();

        Deployment again = site.deploy(site.request(hooks.replace("%d", "0")).installIfMissing(false));

        assertThat(again.action()).isEqualTo(Deployment.Action.INSTALL);
        assertThat(site.log)
                .filteredOn(line -> line.startsWith("Running"))
                .map(line -> line.replaceAll(".*/", ""))
                .containsExactly("account", "seed");
        assertThat(site.job("create-db")).isNotNull().isEqualTo(created);
        assertThat(site.job("migrate")).isNull();
    }

    @Test
    void aHookAfterOneThatChangedRunsAgain() {
        String second = "{name: b, events: pre-install}";
        failure(() -> site.deploy(
                "hooks: [{name: a, events: pre-install}, " + second + ", {name: c, events: post-install, exit: 1}]"));
        String first = site.job("b");

        site.deploy("hooks: [{name: a, events: pre-install, log: changed}, " + second + "]");

        assertThat(site.job("b")).isNotNull().isNotEqualTo(first);
    }

    @Test
    void afterAnUninstallThatWasCutShortTheReleaseIsInstalledAgain() {
        String hooks = "hooks: [{name: create-db, events: pre-install}, {name: drop-db, events: pre-delete}]";
        site.deploy(hooks);
        String created = site.job("create-db");
        site.cutOff(
                "/configmaps/a",
                releases -> releases.uninstall(UninstallRequest.builder(site.id).build()));

        assertThat(site.deploy(hooks).action()).isEqualTo(Deployment.Action.INSTALL);
        assertThat(site.job("create-db")).isNotNull().isNotEqualTo(created);
    }

    @Test
    void aHookThatFailedUnwatchedGetsAnotherTryAndBothCallersLearnTheEnd() {
        String values = "hooks: [{name: migrate, events: pre-upgrade, time: forever}]";
        site.deploy("{}");
        Background<Deployment> aborted =
                new Background<>(() -> site.deploy(values, options().operationId("one")));
        String first = site.awaitRunning("migrate");
        aborted.interrupt().failure();
        Site.CLUSTER
                .list(Query.of("v1", "Pod").in(site.namespace))
                .forEach(pod -> Site.CLUSTER.patch(
                        ObjectRef.of(pod),
                        Patch.merge(Map.of(
                                "metadata",
                                Map.of(
                                        "annotations",
                                        Map.of(
                                                TestCluster.SIMULATE + "exit-code",
                                                "1",
                                                TestCluster.SIMULATE + "run-time",
                                                ""))))));

        Background<Deployment> again =
                new Background<>(() -> site.deploy(values, options().operationId("two")));
        site.awaitLog("a hook of revision 2 did not succeed");
        Eventually.holds(
                "the hook's second run", () -> !Arrays.asList(null, first).contains(site.job("migrate")));
        site.awaitRunning("migrate");
        site.finish("migrate");

        assertThat(again.result().revision().number()).isEqualTo(2);
        assertThat(site.deploy(values, options().operationId("one")).revision().number())
                .isEqualTo(2);
    }

    @Test
    void aResumedUninstallLeavesANewerInstallAloneAndRemovesAnOlderOne() {
        site.deploy("{}");
        UninstallRequest.Builder resumed = UninstallRequest.builder(site.id)
                .options(options().operationId("one").build());

        site.releases.uninstall(resumed.resumedAfter(Duration.ofHours(1)).build());
        assertThat(site.statuses()).containsExactly("1 deployed");
        assertThat(site.log).anyMatch(line -> line.contains("was installed after this uninstall"));

        Eventually.holds(
                "the install to be the older one",
                () -> site.releases
                                .uninstall(resumed.resumedAfter(Duration.ZERO).build())
                                .revision()
                        != null);
        assertThat(site.statuses()).isEmpty();
    }

    @Test
    void aResumedUninstallThatKeptTheHistoryLeavesANewerInstallAlone() {
        site.deploy("{}");
        UninstallRequest.Builder request = UninstallRequest.builder(site.id)
                .keepHistory(true)
                .options(options().operationId("one").build());
        site.releases.uninstall(request.build());
        site.deploy("{message: newer}");

        site.releases.uninstall(request.resumedAfter(Duration.ZERO).build());

        assertThat(site.messages()).isEqualTo(Map.of("a", "newer"));
    }

    @Test
    void cleaningUpAfterAResumeDeletesWhatTheFirstAttemptCreated() {
        site.deploy("{}");
        String values = "{maps: [a, b], hooks: [{name: check, events: post-upgrade, pod: true, exit: 1}]}";
        site.cutOff(
                "/pods/check",
                releases -> releases.upgrade(
                        Shop.CHART,
                        site.request(values)
                                .options(options().operationId("one").build())
                                .build()));
        assertThat(site.messages()).containsOnlyKeys("a", "b");

        failure(() -> site.deploy(values, options().operationId("one").cleanupOnFailure(true)));

        assertThat(site.messages()).containsOnlyKeys("a");
    }

    @Test
    void aDamagedRecordNamesTheWaysOutAndBothWork() {
        site.deploy("{message: one}");
        site.deploy("{message: two}");
        damage(2);
        assertThat(failure(() -> site.deploy("{}")).cause())
                .contains("sh.helm.release.v1.shop.v2", "delete that Secret", "uninstall");
        Site.CLUSTER.delete(Records.ref(site, 2));
        assertThat(site.deploy("{message: three}").action()).isEqualTo(Deployment.Action.UPGRADE);

        damage(2);
        site.uninstall();
        assertThat(site.statuses()).isEmpty();
        assertThat(site.messages()).isEmpty();

        site.deploy("{}");
        damage(1);
        site.uninstall();
        assertThat(site.statuses()).isEmpty();
    }

    @Test
    void tenTimesTheHooksSendAboutTenTimesTheBytes() {
        assertThat(bytesSentFor(80)).isLessThan(13 * bytesSentFor(8));
    }

    @Test
    void progressThatWasSentWithoutTheRecordSurvivesACrash() {
        String values = IntStream.range(0, 7)
                .mapToObj(n -> "{name: h" + n + ", events: pre-install, pod: true}")
                .collect(Collectors.joining(", ", "hooks: [", "]"));
        site.cutOff(
                "/pods/h6",
                releases -> releases.upgrade(Shop.CHART, site.request(values).build()));
        assertThat(site.records().get(0).getMetadata().getAnnotations())
                .containsKey("hooks.berth.jenkins.io/pre-install.5");

        site.deploy(values);

        assertThat(site.log)
                .filteredOn(line -> line.startsWith("Running"))
                .singleElement()
                .asString()
                .endsWith("/h6");
        assertThat(Tree.of(Records.read(site, 1), "hooks").items())
                .extracting(hook -> hook.at("last_run", "phase").string())
                .containsOnly("Succeeded");
        assertThat(site.records().get(0).getMetadata().getAnnotations().keySet())
                .noneMatch(key -> key.startsWith("hooks."));
    }

    private static int bytesSentFor(int hooks) {
        String template = "{{ range until " + hooks
                + " }}\n---\n{apiVersion: v1, kind: ConfigMap, data: {v: x{{ randAlphaNum 1000 }} },"
                + " metadata: {name: h{{ . }}, annotations: {helm.sh/hook: pre-install} } }\n{{ end }}";
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(proxy.connection().build())) {
            new Releases(cluster, Events.NONE)
                    .install(Manifests.chart(template), new Site().request("{}").build());
            return proxy.calls().stream().mapToInt(FaultyProxy.Call::bodyBytes).sum();
        }
    }

    private void damage(int revision) {
        Site.CLUSTER.patch(
                Records.ref(site, revision),
                Patch.merge(Map.of("stringData", Map.of("release", "H4sIAAAAAAAC/+xUXW/bOBD8"))));
    }
}
