package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.Leases;
import io.jenkins.plugins.berth.testing.Rights;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Uses the Roles exactly as docs/rbac.md prints them. */
@Execution(ExecutionMode.CONCURRENT)
class RbacTest {
    private static final String VALUES =
            "{web: {image: web}, hooks: [{name: migrate, events: 'pre-install,pre-upgrade', log: done}]}";

    private final Site site = new Site();

    @Test
    void theDocumentedDeployerCanDoEverythingAndIsToldWhyAPodFails() throws IOException {
        try (Cluster cluster = connect(documented("berth-deployer"))) {
            Releases releases = new Releases(cluster, site.events);
            OperationOptions waiting = options()
                    .waitFor(OperationOptions.Wait.READY)
                    .gracePeriod(Duration.ZERO)
                    .historyMax(2)
                    .build();
            assertThat(releases.install(
                                    Shop.CHART,
                                    site.request(VALUES).options(waiting).build())
                            .hooks()
                            .get(0)
                            .log())
                    .isEqualTo("done\n");
            assertThat(releases.plan(Shop.CHART, site.request("{maps: [b]}").build())
                            .diff()
                            .isEmpty())
                    .isFalse();
            releases.upgrade(Shop.CHART, site.request(VALUES).options(waiting).build());
            DeployRequest broken = site.request("web: {image: typo, fail: image-pull}")
                    .rollbackOnFailure(true)
                    .options(waiting)
                    .build();
            Deployment failed = failure(() -> releases.upgrade(Shop.CHART, broken));
            assertThat(failed.outcome()).isEqualTo(Deployment.Outcome.ROLLED_BACK);
            assertThat(failed.cause()).contains("typo");
            releases.uninstall(
                    UninstallRequest.builder(site.id).options(waiting).build());
        }
        assertThat(site.log).noneMatch(line -> line.startsWith("Warning"));
        assertThat(site.statuses()).isEmpty();
    }

    @Test
    void theDocumentedReaderCanLookButNotDeploy() throws IOException {
        site.deploy("{web: {image: web}}");
        try (Cluster cluster = connect(documented("berth-reader"))) {
            Releases releases = new Releases(cluster, Events.NONE);
            assertThat(releases.list(ListRequest.inNamespace(site.namespace).build())
                            .releases())
                    .isEqualTo(releases.history(site.id, 0));
            assertThat(releases.status(site.id, 0).objects())
                    .hasSize(2)
                    .noneMatch(object -> object.state() == ObjectStatus.State.UNKNOWN);
            assertThat(releases.diff(site.id, 1, 1))
                    .isEqualTo(releases.drift(site.id))
                    .isEqualTo(ReleaseDiff.NONE);
            assertThat(failure(() -> releases.upgrade(
                                    Shop.CHART, site.request("{}").build()))
                            .cause())
                    .contains("denied");
        }
    }

    @Test
    void withoutLeasesItDeploysSaysWhatIsLostAndLeavesAnOpenRevisionAlone() throws IOException {
        try (Cluster cluster = connect(without(documented("berth-deployer"), "leases"))) {
            Releases releases = new Releases(cluster, site.events);
            releases.install(Shop.CHART, site.request("{}").build());
            assertThat(site.log)
                    .anyMatch(line ->
                            line.contains("cannot wait its turn") && line.contains("leases.coordination.k8s.io"));

            DeployRequest slow = site.request("hooks: [{name: migrate, events: pre-upgrade, time: forever}]")
                    .build();
            Background<Deployment> unleased = new Background<>(() -> releases.upgrade(Shop.CHART, slow));
            site.awaitRunning("migrate");
            assertThat(failure(() -> releases.upgrade(Shop.CHART, slow)).cause())
                    .contains("another operation");
            assertThat(failure(() -> site.deploy("{}")).cause()).contains("another operation");
            site.finish("migrate");
            assertThat(unleased.result().revision().number()).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @CsvSource({"deployments, apps, web.yaml", "jobs, batch, hooks.yaml"})
    void aKindThatMayBeReadButNotWrittenLeavesNoReleaseBehind(String kind, String group, String file)
            throws IOException {
        try (Cluster cluster =
                connect(without(documented("berth-deployer"), kind).and("get", kind + "." + group))) {
            Deployment denied = failure(() -> new Releases(cluster, Events.NONE)
                    .install(Shop.CHART, site.request(VALUES).build()));
            assertThat(denied.cause()).contains(file, "denied", kind);
        }
        assertThat(site.statuses()).isEmpty();
        assertThat(site.messages()).isEmpty();
    }

    @Test
    void anUninstallThatMayNotDeleteIsRefusedBeforeItsHook() throws IOException {
        site.deploy("{web: {image: web}, hooks: [{name: drop, events: pre-delete}]}");
        try (Cluster cluster =
                connect(without(documented("berth-deployer"), "deployments").and("get,list", "deployments.apps"))) {
            Deployment denied = failure(() -> new Releases(cluster, site.events)
                    .uninstall(UninstallRequest.builder(site.id).build()));
            assertThat(denied.cause()).contains("denied", "deployments");
        }
        assertThat(site.log).noneMatch(line -> line.contains("pre-delete"));
        assertThat(site.statuses()).containsExactly("1 deployed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"get,list,watch,create,update,delete", "get,list,watch,create,patch"})
    void aLeaseThatCouldNotBeRenewedOrReleasedIsNeverTaken(String verbs) throws IOException {
        try (Cluster cluster =
                connect(without(documented("berth-deployer"), "leases").and(verbs, "leases.coordination.k8s.io"))) {
            new Releases(cluster, site.events)
                    .install(Shop.CHART, site.request("{}").build());
        }
        assertThat(site.log.get(0)).contains("cannot wait its turn");
        assertThat(site.statuses()).containsExactly("1 deployed");
        assertThat(Site.CLUSTER.list(Leases.in(site.namespace))).isEmpty();
    }

    private Cluster connect(Rights rights) {
        return Cluster.connect(Connection.kubeconfigFile(TestCluster.shared().kubeconfigWith(site.namespace, rights))
                .build());
    }

    private static Rights documented(String name) throws IOException {
        Matcher blocks = Pattern.compile("(?s)```yaml\n(.*?)```").matcher(Files.readString(Path.of("docs/rbac.md")));
        String role = blocks.results()
                .map(block -> block.group(1))
                .filter(block -> block.contains("name: " + name))
                .findFirst()
                .orElseThrow();
        return new Rights(Site.CLIENT
                .getKubernetesSerialization()
                .unmarshal(role, Role.class)
                .getRules());
    }

    private static Rights without(Rights rights, String resource) {
        List<PolicyRule> rules = rights.rules().stream()
                .filter(rule -> !rule.getResources().contains(resource))
                .toList();
        assertThat(rules).hasSize(rights.rules().size() - 1);
        return new Rights(rules);
    }
}
