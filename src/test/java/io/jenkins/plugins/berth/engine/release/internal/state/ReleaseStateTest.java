package io.jenkins.plugins.berth.engine.release.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.internal.store.LeaseHold;
import io.jenkins.plugins.berth.engine.release.internal.store.RecentHistory;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionDetails;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionHead;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A history is written oldest first, as revisions with a status and marks, such as {@code deployed, failed install}. */
class ReleaseStateTest {
    private static final ReleaseId SHOP = new ReleaseId("prod", "shop");
    private static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");
    private static final Duration TAKE_OVER_AFTER = Duration.ofMinutes(30);

    @ParameterizedTest(name = "[{0}], Lease {1}: {2}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            ''                                                   | held    | Absent       | false
            deployed                                             | held    | Deployed     | true
            superseded                                           | held    | Deployed     | true
            deployed by-dead                                     | held    | Deployed     | true
            deployed by-dead                                     | evicted | Unconfirmed  | true
            deployed                                             | evicted | Deployed     | true
            superseded, pending-upgrade leased replaces-1        | held    | Unconfirmed  | true
            deployed, pending-upgrade leased replaces-1          | held    | Interrupted  | true
            deployed, pending-rollback leased                    | held    | Interrupted  | true
            deployed, failed interrupted                         | held    | Interrupted  | true
            pending-install leased                               | held    | Interrupted  | false
            failed install interrupted                           | held    | Interrupted  | false
            deployed, pending-upgrade                            | held    | Busy         | true
            deployed, pending-upgrade leased                     | none    | Busy         | true
            deployed, pending-upgrade old                        | held    | Interrupted  | true
            pending-install                                      | none    | Busy         | false
            deployed, failed                                     | held    | Failed       | true
            failed                                               | held    | Failed       | false
            failed, failed, failed                               | held    | Failed       | false
            failed trimmed, failed                               | held    | Failed       | true
            uninstalled, failed install                          | held    | Failed       | false
            deployed, failed deleted interrupted, failed install | held    | Failed       | false
            uninstalling leased                                  | held    | Uninstalling | false
            uninstalling                                         | held    | Busy         | false
            deployed, uninstalling leased                        | held    | Uninstalling | false
            failed deleted                                       | held    | Uninstalling | false
            failed deleted interrupted teardown-Running          | held    | Uninstalling | true
            failed deleted interrupted teardown-Failed           | held    | Uninstalling | true
            failed deleted interrupted teardown-Succeeded        | held    | Uninstalling | false
            superseded, uninstalled                              | held    | Uninstalled  | false
            superseded, uninstalled purging                      | held    | Purging      | false
            superseded, damaged                                  | held    | Unreadable   | false
            """)
    void historyAndLeaseGiveOneState(String history, String lease, String state, boolean installed) {
        LeaseHold hold = lease.equals("none")
                ? new LeaseHold("", "")
                : new LeaseHold("us", lease.equals("evicted") ? "dead" : "");

        ReleaseState found = ReleaseState.of(history(history), hold, NOW, TAKE_OVER_AFTER);

        assertThat(found.getClass().getSimpleName()).isEqualTo(state);
        assertThat(found.isInstalled()).isEqualTo(installed);
    }

    private static RecentHistory history(String text) {
        List<RevisionHead> heads = new ArrayList<>();
        List<StoredRevision> unsettled = new ArrayList<>();
        int number = text.contains("trimmed") ? 10 : 0;
        for (String line : text.isEmpty() ? new String[0] : text.split(", ")) {
            StoredRevision revision = revision(++number, List.of(line.split(" ")));
            heads.add(new RevisionHead(SHOP, number, revision.status(), "", "", "", NOW, List.of()));
            if (revision.isUninstalled() || revision.summary().succeeded()) {
                unsettled.clear();
            }
            unsettled.add(0, revision);
        }
        Optional<Failure> damage = Optional.of(Failure.of(Failure.Reason.UNREADABLE_RECORD, "cut short"))
                .filter(any -> text.contains("damaged"));
        return new RecentHistory(heads, unsettled, damage);
    }

    private static StoredRevision revision(int number, List<String> words) {
        Map<String, Object> info = new HashMap<>();
        info.put("status", words.get(0));
        info.put(
                "last_deployed",
                NOW.minus(words.contains("old") ? TAKE_OVER_AFTER : Duration.ZERO)
                        .toString());
        Map<String, Object> details = new HashMap<>();
        Map<String, Object> annotations = new HashMap<>();
        for (String word : words) {
            switch (word) {
                case "leased" -> annotations.put("berth.jenkins.io/leased", "true");
                case "deleted" -> info.put("deleted", NOW.toString());
                case "install" -> details.put("action", "INSTALL");
                case "interrupted" -> details.put("interrupted", Map.of("status", "pending-upgrade"));
                case "purging" -> details.put("purging", true);
                case "replaces-1" -> details.put("replaces", 1);
                case "by-dead" -> details.put("lease", "dead");
                default -> {
                    if (word.startsWith("teardown-")) {
                        details.put("hooks", Map.of("pre-delete", Map.of("0", word.replace("teardown-", ""))));
                    }
                }
            }
        }
        Map<String, Object> json =
                Map.of("version", number, "info", info, "hooks", List.of(Map.of("events", List.of("pre-delete"))));
        return new StoredRevision(
                SHOP, Map.of("metadata", Map.of("annotations", annotations)), json, new RevisionDetails(details));
    }
}
