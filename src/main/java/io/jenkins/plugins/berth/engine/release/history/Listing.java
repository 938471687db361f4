package io.jenkins.plugins.berth.engine.release.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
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

    private static final Comparator<Row> BY_PLACE = Comparator.comparing(
                    (Row row) -> row.history().liveId().isEmpty() && row.status() == Status.UNINSTALLED)
            .thenComparing(row -> row.release().name())
            .thenComparing(Row::cluster)
            .thenComparing(row -> row.release().namespace())
            .thenComparing(row -> row.job().name());

    public Listing {
        problems = List.copyOf(problems);
    }

    /** Reads {@code q}, {@code page} and {@code releasePage} from the parameters, which give null for a missing one. */
    public static Listing of(List<JobView> jobs, Function<String, @Nullable String> parameters) {
        List<Row> releases = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (JobView job : jobs) {
            try {
                job.history().releases().forEach(release -> releases.add(job.current(release)));
            } catch (BerthException e) {
                problems.add(job.name() + ": " + e.getMessage());
            }
        }
        return of(releases, problems, parameters);
    }

    public static Listing of(JobView job, ReleaseHistory release, Function<String, @Nullable String> parameters) {
        return of(List.of(job.current(release)), List.of(), parameters);
    }

    private static Listing of(List<Row> current, List<String> problems, Function<String, @Nullable String> parameters) {
        String search = Objects.requireNonNullElse(parameters.apply("q"), "").strip();
        Predicate<Row> matches = matcher(search);
        List<Row> entries = current.stream()
                .flatMap(row ->
                        row.history().entries().stream().map(entry -> row.job().row(row.history(), entry)))
                .filter(matches)
                .sorted(Comparator.comparing(Row::entry, ReleaseHistory.NEWEST_FIRST))
                .toList();
        List<Row> releases = current.stream().filter(matches).sorted(BY_PLACE).toList();
        Page<Row> shown = Page.of(releases, parameters.apply("releasePage"), RELEASES_ON_PAGE);
        return new Listing(
                search,
                shown,
                Page.of(entries, parameters.apply("page"), ENTRIES_ON_PAGE),
                Stream.concat(problems.stream(), failedRefreshes(current)).toList());
    }

    /** One line for each cause, since an unreachable cluster fails all its releases alike. */
    private static Stream<String> failedRefreshes(List<Row> releases) {
        return releases.stream()
                .filter(row -> !row.history().problem().isEmpty())
                .collect(Collectors.groupingBy(row -> row.history().problem(), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(failure ->
                        "The last refresh of " + failure.getValue().get(0).release()
                                + (failure.getValue().size() > 1
                                        ? " and " + (failure.getValue().size() - 1) + " more"
                                        : "")
                                + " failed: " + failure.getKey());
    }

    /** The first few releases, for a page that is about something else. */
    public static List<Row> glance(JobView job) {
        return of(List.of(job), name -> null).releases.items().stream()
                .filter(row -> row.status() != Status.UNINSTALLED)
                .limit(RELEASES_AT_A_GLANCE)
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

    private static Predicate<Row> matcher(String search) {
        if (search.isEmpty()) {
            return row -> true;
        }
        List<String> words = List.of(search.toLowerCase(Locale.ROOT).split("\\s+", -1));
        return row -> words.stream().allMatch(row.searchable()::contains);
    }
}
