package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.history.live.Finding;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The words that a viewer is looking for. All must occur, in any case. */
public record Search(String text) {
    public Search {
        text = text.strip();
    }

    /** Reads {@code q} from the parameters, which give null for a missing one. */
    public static Search of(Function<String, @Nullable String> parameters) {
        return new Search(Objects.requireNonNullElse(parameters.apply("q"), ""));
    }

    /** The releases that match as they stand, or by what has gone wrong with them. */
    public List<Timeline> among(List<Timeline> releases) {
        if (text.isEmpty()) {
            return releases;
        }
        List<String> words = words();
        return releases.stream()
                .filter(release -> hasAll(stateOf(release), words))
                .toList();
    }

    Stream<Row> entriesOf(List<Timeline> releases) {
        List<String> words = words();
        return releases.stream().flatMap(release -> {
            Stream<Row> rows = release.entries().stream().map(release::row);
            if (text.isEmpty()) {
                return rows;
            }
            String environment = release.environment();
            return rows.filter(row -> hasAll(row.searchable(environment), words));
        });
    }

    private List<String> words() {
        return List.of(text.toLowerCase(Locale.ROOT).split("\\s+", -1));
    }

    private static boolean hasAll(String searchable, List<String> words) {
        return words.stream().allMatch(searchable::contains);
    }

    private static String stateOf(Timeline release) {
        StringBuilder state = new StringBuilder(release.current().searchable(release.environment()));
        Row failure = release.failure();
        if (failure != null) {
            state.append("\nfailed\n").append(failure.searchable(""));
        }
        if (release.halfApplied() != null) {
            state.append('\n').append(Status.HALF_APPLIED.label());
        }
        for (Finding finding : Arrays.asList(release.health(), release.drift())) {
            if (finding != null && finding.isTrouble()) {
                state.append('\n').append(finding.status().label());
            }
        }
        return state.toString().toLowerCase(Locale.ROOT);
    }
}
