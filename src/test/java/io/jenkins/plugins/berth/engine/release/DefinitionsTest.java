package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.DeployRequest.Crds;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class DefinitionsTest {
    private final Site site = new Site();
    private final String group = site.namespace + ".example.org";

    @AfterEach
    void removeDefinitions() {
        Stream.of("Widget", "Gadget").forEach(kind -> Site.CLUSTER.delete(ref(kind)));
    }

    @Test
    void anInstallCreatesThemAndTemplatesSeeThemAndAnUninstallLeavesThem() {
        Chart chart = ChartFiles.named("shop")
                .file("crds/widget.yaml", definition("Widget", "v1"))
                .template(
                        "w.yaml",
                        "{{ if .Capabilities.APIVersions.Has \"" + group + "/v1/Widget\" }}" + widget("v1")
                                + "{{ end }}")
                .load();
        assertThat(site.releases.plan(chart, site.request("{}").build()).diff().summary())
                .startsWith("2 added");
        assertThat(exists("Widget")).isFalse();

        site.releases.install(chart, site.request("{}").build());
        assertThat(widgets("v1")).hasSize(1);
        site.uninstall();
        assertThat(widgets("v1")).isEmpty();
        assertThat(exists("Widget")).isTrue();
    }

    @Test
    void aNewerChartsDefinitionsAreCreatedOrUpdatedOnRequestAndOtherwiseNoted() {
        Chart old = ChartFiles.named("shop")
                .file("crds/widget.yaml", definition("Widget", "v1"))
                .load();
        site.releases.upgrade(old, site.request("{}").crds(Crds.SKIP).build());
        assertThat(exists("Widget")).isFalse();
        site.releases.upgrade(old, site.request("{}").crds(Crds.CREATE).build());
        site.releases.upgrade(old, site.request("{}").build());
        assertThat(site.log).noneMatch(line -> line.startsWith("Warning"));

        Chart newer = ChartFiles.named("shop")
                .file("crds/widget.yaml", definition("Widget", "v1", "v2"))
                .file("crds/gadget.yaml", definition("Gadget", "v1"))
                .load();
        site.releases.upgrade(newer, site.request("{}").build());
        assertThat(String.join("\n", site.log))
                .contains("widgets." + group + " is stale", "gadgets." + group + " is not in the cluster");
        assertThat(exists("Gadget")).isFalse();

        site.releases.upgrade(newer, site.request("{}").crds(Crds.UPDATE).build());
        assertThat(exists("Gadget")).isTrue();
        assertThat(Tree.of(Site.CLUSTER.get(ref("Widget")).orElseThrow(), "spec", "versions")
                        .list())
                .hasSize(2);
    }

    @Test
    void oneAmongTheTemplatesIsEstablishedBeforeItsObjectsAndNeverDeleted() {
        Chart chart = ChartFiles.named("shop")
                .template("crd.yaml", definition("Widget", "v1"))
                .template("w.yaml", widget("v1"))
                .load();
        site.releases.install(chart, site.request("{}").build());
        assertThat(widgets("v1")).hasSize(1);
        assertThat(site.uninstall().kept()).extracting(ObjectId::kind).containsExactly("CustomResourceDefinition");
        assertThat(exists("Widget")).isTrue();
    }

    @Test
    void anInstallCutOffBeforeItsDefinitionIsResumedIntoItsOwnNamespace() {
        Chart chart = ChartFiles.named("shop")
                .template("crd.yaml", definition("Widget", "v1"))
                .template("w.yaml", widget("v1"))
                .load();
        DeployRequest request = site.request("{}")
                .options(Site.options().operationId("one").build())
                .build();
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(
                        proxy.connection().retryFor(Duration.ZERO).build())) {
            proxy.cutAfterWrite(2);
            failure(() -> new Releases(cluster, Events.NONE).install(chart, request));
        }
        assertThat(site.statuses()).containsExactly("1 pending-install");
        site.hastenLeaseExpiry();

        site.releases.install(chart, request);
        assertThat(widgets("v1")).hasSize(1);
    }

    @Test
    void anUnknownKindIsRefusedBeforeAnythingIsStored() {
        Chart chart = Shop.copy().template("w.yaml", widget("v1")).load();
        assertThat(failure(() -> site.releases.install(chart, site.request("{}").build()))
                        .cause())
                .contains("shop/templates/w.yaml", "Widget", "CRD");
        assertThat(site.statuses()).isEmpty();
    }

    @Test
    void aStoredManifestInAVersionThatTheClusterHasDroppedBlocksNothing() {
        site.deploy("{web: {image: web}}");
        Map<String, Object> record = site.releases.get(site.id, 1).json();
        String manifest = site.releases.get(site.id, 1).manifest().replace("apps/v1", "extensions/v1beta1")
                + "---\n{apiVersion: policy/v1beta1, kind: PodSecurityPolicy, metadata: {name: gone}}\n";
        record.put("manifest", manifest);
        record.put(
                "hooks",
                List.of(Map.of(
                        "name", "gone",
                        "path", "psp.yaml",
                        "events", List.of("pre-delete"),
                        "manifest", "{apiVersion: policy/v1beta1, kind: PodSecurityPolicy, metadata: {name: gone}}")));
        ObjectRef web = new ObjectRef("apps/v1", "Deployment", site.namespace, "web");
        Optional<Object> uid = Site.CLUSTER.get(web).map(live -> Tree.of(live, "metadata", "uid")
                .value());

        Records.overwrite(site, 1, record);
        site.deploy("{web: {image: web}}");
        assertThat(Site.CLUSTER.get(web).map(live -> Tree.of(live, "metadata", "uid")
                        .value()))
                .isEqualTo(uid);

        Records.overwrite(site, 2, MapEdits.with(record, 2L, "version"));
        site.uninstall();
        assertThat(Site.CLUSTER.get(web)).isEmpty();
    }

    private String definition(String kind, String... versions) {
        String each = Stream.of(versions)
                .map(version -> "{name: " + version + ", served: true, storage: " + version.equals("v1")
                        + ", schema: {openAPIV3Schema: {type: object}}}")
                .collect(Collectors.joining(", "));
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %s}
                spec:
                  group: %s
                  scope: Namespaced
                  preserveUnknownFields: false
                  names: {kind: %s, plural: %s}
                  versions: [%s]
                """
                .formatted(ref(kind).name(), group, kind, plural(kind), each);
    }

    private String widget(String version) {
        return "apiVersion: " + group + "/" + version + "\nkind: Widget\nmetadata:\n  name: one\n";
    }

    private List<Map<String, Object>> widgets(String version) {
        return Site.CLUSTER.list(Query.of(group + "/" + version, "Widget").in(site.namespace));
    }

    private boolean exists(String kind) {
        return Site.CLUSTER.get(ref(kind)).isPresent();
    }

    private ObjectRef ref(String kind) {
        return new ObjectRef("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", plural(kind) + "." + group);
    }

    private static String plural(String kind) {
        return kind.toLowerCase(Locale.ROOT) + "s";
    }
}
