package io.jenkins.plugins.berth.engine.release.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A searched and paged view of some releases: where each stands, and what has happened to them.
 *
 * @param problems the histories that could not be read and the refreshes that failed, each with the cause
 */
public record Listing(String search, Page<Row> releases, Page<Row> entries, List<String> problems) {
    static final int RELEASES_ON_PAGE = 15;
    static final int ENTRIES_ON_PAGE = 25;
    private static final int RELEASES_AT_A_GLANCE = 5;

    /** A release with what it is sorted by, which is too costly to work out for each comparison. */
    private record Ranked(Timeline release, int urgency, String name) {
        static final Comparator<Ranked> BY_PLACE = Comparator.comparing(
                        (Ranked ranked) -> ranked.release.target().cluster().label())
                .thenComparing(ranked -> ranked.release.release().namespace());
        static final Comparator<Ranked> ORDER = (one, other) -> {
            int order = one.urgency == other.urgency
                    ? one.name.compareTo(other.name)
                    : Integer.compare(other.urgency, one.urgency);
            return order == 0 ? BY_PLACE.compare(one, other) : order;
        };

        Ranked(Timeline release) {
            this(
                    release,
                    release.isActive() ? release.urgency() : -1,
                    release.release().name());
        }
    }

    public Listing {
        problems = List.copyOf(problems);
    }

    /** Reads {@code q}, {@code page} and {@code releasePage} from the parameters, which give null for a missing one. */
    public static Listing of(List<JobView> jobs, Function<String, @Nullable String> parameters) {
        return of(Timelines.of(jobs), parameters);
    }

    public static Listing of(JobView job, ReleaseHistory release, Function<String, @Nullable String> parameters) {
        Timeline timeline = job.timeline(release);
        return of(new Timelines(timeline.entries().isEmpty() ? List.of() : List.of(timeline), List.of()), parameters);
    }

    public static Listing of(Timelines timelines, Function<String, @Nullable String> parameters) {
        Search search = Search.of(parameters);
        List<Ranked> releases = search.among(timelines.all()).stream()
                .filter(release -> !release.neverCameToBe())
                .map(Ranked::new)
                .toList();
        return new Listing(
                search.text(),
                Page.ofUnsorted(releases, Ranked.ORDER, parameters.apply("releasePage"), RELEASES_ON_PAGE)
                        .map(ranked -> ranked.release.current()),
                Page.ofRuns(
                        search.entriesOf(timelines.all()),
                        Comparator.comparing(Row::entry, Entry.NEWEST_FIRST),
                        parameters.apply("page"),
                        ENTRIES_ON_PAGE),
                Stream.concat(timelines.problems().stream(), failedRefreshes(timelines.all()))
                        .toList());
    }

    private static Stream<Timeline> byUrgency(List<Timeline> releases) {
        return releases.stream().map(Ranked::new).sorted(Ranked.ORDER).map(Ranked::release);
    }

    /** One line for each cause, since an unreachable cluster fails all its releases alike. */
    private static Stream<String> failedRefreshes(List<Timeline> releases) {
        return releases.stream()
                .filter(release -> !release.whole().problem().isEmpty())
                .collect(Collectors.groupingBy(release -> release.whole().problem(), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(failure ->
                        "The last refresh of " + failure.getValue().get(0).release()
                                + (failure.getValue().size() > 1
                                        ? " and " + (failure.getValue().size() - 1) + " more"
                                        : "")
                                + " failed: " + failure.getKey());
    }

    /** All the releases that need attention and, if those are few, some others; for a page about something else. */
    public static List<Row> glance(JobView job) {
        List<Timeline> active = byUrgency(Timelines.of(List.of(job)).all())
                .filter(Timeline::isActive)
                .toList();
        long urgent = active.stream().filter(release -> release.urgency() > 0).count();
        return active.stream()
                .limit(Math.max(urgent, RELEASES_AT_A_GLANCE))
                .map(Timeline::current)
                .toList();
    }

    /** Whether there is nothing to list, or to search. */
    public boolean isBlank() {
        return search.isEmpty() && entries.total() == 0;
    }

    /** The query that keeps all else and turns the releases by this many pages. */
    public String releasesQuery(int turn) {
        return query(releases.number() + turn, entries.number());
    }

    public String entriesQuery(int turn) {
        return query(releases.number(), entries.number() + turn);
    }

    private String query(int releasePage, int page) {
        return "?q=" + URLEncoder.encode(search, UTF_8) + "&releasePage=" + releasePage + "&page=" + page;
    }
}
