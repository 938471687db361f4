package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.testing.FaultyProxy;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ListTest {
    private static final Chart EMPTY = ChartFiles.named("empty").load();

    private final Site site = new Site();

    @BeforeAll
    void deployInTheOrderShopZooApiBar() {
        site.deploy(site.request("{}").labels(Map.of("team", "blue")));
        failure(() -> site.deploy(site.request("{maps: [], doomed: true}").labels(Map.of("team", "red"))));
        for (String name : List.of("zoo", "zoo", "api", "bar")) {
            deploy(site, name, Map.of("team", "blue"));
        }
        site.releases.uninstall(UninstallRequest.builder(new ReleaseId(site.namespace, "bar"))
                .keepHistory(true)
                .build());
    }

    @Test
    void eachReleaseIsListedByItsLatestRevision() {
        assertThat(names(list())).containsExactly("api 1", "bar 1", "shop 2", "zoo 2");
        assertThat(names(list().statuses(Set.of(RevisionStatus.DEPLOYED)))).containsExactly("api 1", "zoo 2");
        assertThat(names(list().statuses(Set.of(RevisionStatus.FAILED, RevisionStatus.UNINSTALLED))))
                .containsExactly("bar 1", "shop 2");
        assertThat(names(list().statuses(Set.of(RevisionStatus.SUPERSEDED)))).containsExactly("zoo 1");
    }

    @Test
    void filtersAndSelectorsApplyToTheLatestRevision() {
        assertThat(names(list().filter("o+p|^z"))).containsExactly("shop 2", "zoo 2");
        assertThat(names(list().selector("team=blue"))).containsExactly("api 1", "bar 1", "zoo 2");
        assertThatThrownBy(() -> names(list().filter("(")))
                .isInstanceOf(BerthException.class)
                .hasMessageContaining("invalid filter");
    }

    @Test
    void pagesCarryTheTotalAndTheNextOffset() {
        assertThat(names(list().reverse(true).offset(1).limit(2))).containsExactly("shop 2", "bar 1");
        assertThat(names(list().order(ListRequest.Order.DATE).offset(1).limit(2)))
                .containsExactly("zoo 2", "api 1");
        assertThat(names(list().order(ListRequest.Order.DATE).reverse(true).limit(1)))
                .containsExactly("bar 1");
        assertThat(site.releases.list(list().limit(3).build()))
                .extracting(ReleasePage::total, ReleasePage::nextOffset)
                .containsExactly(4, 3);
        assertThat(site.releases
                        .list(list().offset(3).limit(Integer.MAX_VALUE).build())
                        .nextOffset())
                .isNull();
        assertThat(site.releases.list(list().offset(9).build())).isEqualTo(new ReleasePage(List.of(), 4, null));
    }

    @Test
    void onlyTheRecordsThatAreShownAreFetched() {
        try (FaultyProxy proxy = FaultyProxy.to(TestCluster.shared());
                Cluster cluster = Cluster.connect(proxy.connection().build())) {
            new Releases(cluster, Events.NONE).list(list().limit(1).build());
            assertThat(proxy.calls())
                    .filteredOn(call -> call.target().contains("/secrets"))
                    .hasSize(2)
                    .last()
                    .asString()
                    .contains("api.v1");
        }
    }

    @Test
    void manyReleasesOfAllNamespacesAreListedLikeFew() {
        Site second = new Site();
        List<String> names = IntStream.range(10, 36)
                .mapToObj(n -> second.namespace + "-" + n)
                .toList();
        Parallel.forEach(names, name -> deploy(second, name, Map.of()));
        Site third = new Site();
        deploy(third, names.get(0), Map.of());

        ReleasePage page = site.releases.list(
                ListRequest.inAllNamespaces().filter(second.namespace).build());

        assertThat(page.releases()).hasSize(27).allMatch(revision -> revision.chart()
                .equals("empty-1.0.0"));
        assertThat(page.releases().stream()
                        .map(revision -> revision.release().name())
                        .distinct())
                .isEqualTo(names);
    }

    private static void deploy(Site where, String name, Map<String, String> labels) {
        where.releases.upgrade(
                EMPTY,
                DeployRequest.builder(new ReleaseId(where.namespace, name))
                        .installIfMissing(true)
                        .labels(labels)
                        .build());
    }

    private ListRequest.Builder list() {
        return ListRequest.inNamespace(site.namespace);
    }

    private List<String> names(ListRequest.Builder request) {
        return site.releases.list(request.build()).releases().stream()
                .map(revision -> revision.release().name() + " " + revision.number())
                .toList();
    }
}
