package io.jenkins.plugins.berth.engine.release.history;

import static io.jenkins.plugins.berth.engine.release.history.Results.SHOP;
import static io.jenkins.plugins.berth.engine.release.history.Results.deployed;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListingTest {
    private final TestJob job;

    ListingTest(@TempDir Path folder) {
        job = new TestJob(folder);
    }

    @ParameterizedTest
    @CsvSource({"1, 30, 1", "2, 5, 26", "3, 5, 26", "0, 30, 1", "-1, 30, 1", "two, 30, 1", "99999999999, 30, 1"})
    void anyPageNumberGivesAPage(String page, int newest, int first) throws IOException {
        for (int revision = 1; revision <= 30; revision++) {
            job.build(deployed(SHOP, revision));
        }

        Page<Row> entries = list(Map.of("page", page)).entries();

        assertThat(entries.items().get(0).entry().revision()).isEqualTo(newest);
        assertThat(List.of(entries.first(), entries.count(), entries.total())).containsExactly(first, 2, 30);
    }

    @ParameterizedTest
    @CsvSource({
        "'', 3, 2",
        "SHOP 1.0.2, 1, 1",
        "prod/shop, 2, 1",
        "staging, 1, 1",
        "ana 0123456, 3, 2",
        "superseded, 1, 0",
        "#3, 1, 1",
        ".*, 0, 0"
    })
    void aSearchNeedsEveryWordAsPlainText(String search, int entries, int releases) throws IOException {
        job.build(deployed(SHOP, 1));
        job.build(deployed(SHOP, 2));
        job.build(new ClusterRef("staging", "", "", "", ""), deployed(new ReleaseId("test", "cart"), 1));

        Listing listing = list(Map.of("q", search));

        assertThat(listing.entries().total()).isEqualTo(entries);
        assertThat(listing.releases().total()).isEqualTo(releases);
        assertThat(listing.isBlank()).isFalse();
    }

    @Test
    void turningAPageKeepsTheSearch() {
        assertThat(list(Map.of("q", "a&b #1")).entriesQuery(1)).isEqualTo("?q=a%26b+%231&releasePage=1&page=2");
    }

    @Test
    void aJobThatTheViewerMayNotSeeIsNeitherNamedNorFound() throws IOException {
        job.build(deployed(SHOP, 1));
        Provenance other = new Provenance("", "merger #4", "javascript:alert(1)", "");
        Revision revision =
                new Revision(SHOP, 2, RevisionStatus.DEPLOYED, Results.minute(2), "shop", "2", "", "", other);
        job.history.change(job.release().target(), now -> now.refreshedWith(now, List.of(revision), Results.minute(3)));
        JobView insider = new JobView("deploy", "job/deploy/", job.history, by -> Optional.of("job/merger/4/"));

        assertThat(job.row(2).origin()).isEqualTo("Another job");
        assertThat(job.row(2).buildAddress()).isEmpty();
        assertThat(list(Map.of("q", "merger")).entries().items()).isEmpty();
        assertThat(Listing.of(List.of(insider), Map.of("q", "merger")::get)
                        .entries()
                        .items())
                .extracting(Row::origin)
                .containsExactly("merger #4");
    }

    @ParameterizedTest
    @CsvSource({
        "eu, key, '', '', eu",
        "'', key, https://ana:secret@k8s.example.org, '', https://k8s.example.org",
        "'', key, '', blue, key (blue)",
        "'', '', '', '', agent's own"
    })
    void aClusterIsCalledWhatTheJobCalledIt(
            String name, String credentials, String server, String context, String label) {
        assertThat(new ClusterRef(name, credentials, server, "", context).label())
                .isEqualTo(label);
    }

    private Listing list(Map<String, String> parameters) {
        return Listing.of(List.of(job.view()), parameters::get);
    }
}
