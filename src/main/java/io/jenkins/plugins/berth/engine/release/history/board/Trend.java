package io.jenkins.plugins.berth.engine.release.history.board;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.Timeline;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The installs and upgrades of the last 30 days. One that was refused changed nothing, and does not count.
 *
 * @param days oldest first
 * @param timeToRecover the median time from a failure to the release's next successful revision; null if none has
 *     recovered
 */
public record Trend(List<Day> days, @Nullable Duration timeToRecover) {
    static final int DAYS = 30;

    /** Its deployments include its failures. */
    public record Day(LocalDate date, int deployments, int failures) {}

    public Trend {
        days = List.copyOf(days);
    }

    static Trend of(List<Timeline> releases, Clock clock) {
        LocalDate first = LocalDate.now(clock).minusDays(DAYS - 1);
        long[] starts = IntStream.range(0, DAYS)
                .mapToLong(
                        day -> first.plusDays(day).atStartOfDay(clock.getZone()).toEpochSecond())
                .toArray();
        int[] deployments = new int[DAYS];
        int[] failures = new int[DAYS];
        List<Duration> recoveries = new ArrayList<>();
        for (Timeline release : releases) {
            Instant failingSince = null;
            List<Entry> entries = release.entries();
            for (int at = entries.size() - 1; at >= 0; at--) {
                Entry entry = entries.get(at);
                if (entry.action() == Deployment.Action.UNINSTALL && entry.outcome() == Entry.Outcome.SUCCEEDED) {
                    failingSince = null;
                }
                if (!entry.madeRevision() || entry.outcome() == Entry.Outcome.PENDING) {
                    continue;
                }
                boolean failed = entry.outcome() != Entry.Outcome.SUCCEEDED;
                int found = Arrays.binarySearch(starts, entry.time().getEpochSecond());
                int day = found >= 0 ? found : -found - 2;
                boolean recent = day >= 0;
                if (recent && entry.action() != Deployment.Action.ROLLBACK) {
                    deployments[day]++;
                    failures[day] += failed ? 1 : 0;
                }
                if (failed) {
                    failingSince = failingSince == null ? entry.time() : failingSince;
                } else if (failingSince != null) {
                    if (recent) {
                        recoveries.add(Duration.between(failingSince, entry.time()));
                    }
                    failingSince = null;
                }
            }
        }
        return new Trend(
                IntStream.range(0, DAYS)
                        .mapToObj(day -> new Day(first.plusDays(day), deployments[day], failures[day]))
                        .toList(),
                median(recoveries));
    }

    public int deployments() {
        return days.stream().mapToInt(Day::deployments).sum();
    }

    public int failures() {
        return days.stream().mapToInt(Day::failures).sum();
    }

    /** From 0 to 1. */
    public double failureRate() {
        return deployments() == 0 ? 0 : (double) failures() / deployments();
    }

    public int mostOnADay() {
        return days.stream().mapToInt(Day::deployments).max().orElse(0);
    }

    /** The height of a bar for so many deployments, if the busiest day's is 100. */
    public int heightOf(int count) {
        return count == 0 ? 0 : Math.max(3, 100 * count / mostOnADay());
    }

    private static @Nullable Duration median(List<Duration> times) {
        if (times.isEmpty()) {
            return null;
        }
        List<Duration> sorted = times.stream().sorted().toList();
        return sorted.get((sorted.size() - 1) / 2)
                .plus(sorted.get(sorted.size() / 2))
                .dividedBy(2);
    }
}
