package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.history.live.Finding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What several records of one release say together.
 *
 * @param whole under the first part's target, with the newest findings first
 * @param owners which part an entry is from, by its id; the first part's may be left out
 */
record JoinedParts(ReleaseHistory whole, Map<String, Timeline.Part> owners) {
    /** Names a revision for good: the number alone starts again with each install. */
    record RevisionKey(int number, Instant time) {
        static RevisionKey of(Entry entry) {
            return new RevisionKey(entry.revision(), entry.time());
        }
    }

    static JoinedParts of(List<Timeline.Part> parts) {
        ReleaseHistory first = parts.get(0).history();
        if (parts.size() == 1 && !anyFoundNothing(first)) {
            return new JoinedParts(first, Map.of());
        }
        Map<Object, Entry> best = new LinkedHashMap<>();
        Map<String, Timeline.Part> owners = new HashMap<>();
        for (Timeline.Part part : parts) {
            for (Entry entry : part.history().entries()) {
                Object key = entry.madeRevision() ? RevisionKey.of(entry) : entry.id();
                Entry rival = best.get(key);
                if (rival == null || worth(entry) > worth(rival)) {
                    best.put(key, entry);
                    owners.put(entry.id(), part);
                }
            }
        }
        List<Entry> entries = withoutEchoes(best.values());
        List<ReleaseHistory> histories =
                parts.stream().map(Timeline.Part::history).toList();
        Optional<ReleaseHistory> freshest = histories.stream()
                .filter(history -> history.refreshed() != null)
                .max(Comparator.comparing(history -> Objects.requireNonNull(history.refreshed())));
        Set<String> gone = goneAmong(entries, histories, freshest);
        return new JoinedParts(
                new ReleaseHistory(
                        first.target(),
                        entries,
                        liveAmong(entries, histories, gone),
                        gone,
                        freshest.map(ReleaseHistory::refreshed).orElse(null),
                        first.problem(),
                        histories.stream()
                                .sorted(Comparator.comparing(JoinedParts::lastUse))
                                .map(ReleaseHistory::placement)
                                .reduce(Placement.UNKNOWN, Placement::updatedBy),
                        histories.stream()
                                .flatMap(history -> history.findings().stream())
                                .sorted(Comparator.comparing(Finding::time).reversed())
                                .toList()),
                owners);
    }

    /** When a build of the job last deployed the release, or tried to. */
    static Instant lastUse(ReleaseHistory history) {
        for (Entry entry : history.entries()) {
            if (entry.source().origin() == Entry.Origin.BUILD) {
                return entry.time();
            }
        }
        return Instant.MIN;
    }

    /** Whoever made a revision knows more of it than one who found it, and a later look more than an earlier. */
    private static int worth(Entry entry) {
        int ofOutcome =
                switch (entry.outcome()) {
                    case PENDING -> 0;
                    case SUCCEEDED -> 2;
                    default -> 1;
                };
        return (entry.source().origin() == Entry.Origin.CLUSTER ? 0 : 3) + ofOutcome;
    }

    private static boolean anyFoundNothing(ReleaseHistory history) {
        for (Entry entry : history.entries()) {
            if (foundNothing(entry)) {
                return true;
            }
        }
        return false;
    }

    private static boolean foundNothing(Entry entry) {
        return entry.uninstalled() && entry.revision() == 0;
    }

    /** Leaves out each uninstall that only found the release gone, unless nothing else tells that it went. */
    private static List<Entry> withoutEchoes(Collection<Entry> all) {
        List<Entry> kept = new ArrayList<>();
        boolean installed = false;
        for (Entry entry : all.stream().sorted(Entry.NEWEST_FIRST.reversed()).toList()) {
            boolean hearsay = foundNothing(entry)
                    || (entry.uninstalled() && entry.source().origin() == Entry.Origin.CLUSTER);
            if (installed || !hearsay) {
                kept.add(entry);
            }
            installed = entry.madeRevision() || (installed && !entry.uninstalled());
        }
        Collections.reverse(kept);
        return kept;
    }

    private static Set<String> goneAmong(
            List<Entry> entries, List<ReleaseHistory> histories, Optional<ReleaseHistory> freshest) {
        Set<RevisionKey> dropped = new HashSet<>();
        for (ReleaseHistory history : histories) {
            history.entries().stream()
                    .filter(entry -> history.gone().contains(entry.id()))
                    .forEach(entry -> dropped.add(RevisionKey.of(entry)));
        }
        Instant seenAt = freshest.map(ReleaseHistory::refreshed).orElse(Instant.MIN);
        Set<RevisionKey> seen = freshest.stream()
                .flatMap(history -> history.entries().stream().filter(history::isStored))
                .map(RevisionKey::of)
                .collect(Collectors.toSet());
        int highestSeen = seen.stream().mapToInt(RevisionKey::number).max().orElse(Integer.MAX_VALUE);
        Set<String> gone = new HashSet<>();
        int lowestLater = Integer.MAX_VALUE;
        for (Entry entry : entries) {
            if (entry.uninstalled() && entry.time().isAfter(seenAt)) {
                lowestLater = 0;
            } else if (entry.madeRevision()) {
                RevisionKey key = RevisionKey.of(entry);
                // Clocks differ, so a revision with a number beyond those that were seen may be the later one.
                boolean judged = entry.time().isBefore(seenAt) && entry.revision() <= highestSeen;
                boolean missed = judged ? !seen.contains(key) : dropped.contains(key);
                if (missed || entry.revision() >= lowestLater) {
                    gone.add(entry.id());
                }
                lowestLater = Math.min(lowestLater, entry.revision());
            }
        }
        return gone;
    }

    /** The newest revision that some job takes to be deployed, unless it has been removed since. */
    private static String liveAmong(List<Entry> entries, List<ReleaseHistory> histories, Set<String> gone) {
        Set<RevisionKey> believed = histories.stream()
                .flatMap(history -> history.entry(history.liveId()).stream())
                .map(RevisionKey::of)
                .collect(Collectors.toSet());
        return entries.stream()
                .takeWhile(entry -> !entry.uninstalled())
                .filter(entry -> entry.madeRevision() && believed.contains(RevisionKey.of(entry)))
                .findFirst()
                .map(Entry::id)
                .filter(id -> !gone.contains(id))
                .orElse("");
    }
}
