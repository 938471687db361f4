package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.history.live.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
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
                .filter(release -> words.stream().allMatch(word -> mentions(release, word)))
                .toList();
    }

    /** The rows of each release that match, newest first. */
    List<List<Row>> entriesOf(List<Timeline> releases) {
        List<String> words = words();
        return releases.stream()
                .map(release -> text.isEmpty() ? release.rows() : rowsWith(words, release))
                .toList();
    }

    private static List<Row> rowsWith(List<String> words, Timeline release) {
        List<Row> found = new ArrayList<>();
        ReleaseHistory place = null;
        List<String> wanted = words;
        for (Row row : release.rows()) {
            // Rows from one record share their place, so the words that it lacks are worked out once.
            if (!row.isFrom(place)) {
                place = row.history();
                wanted = words.stream().filter(word -> !row.placeMentions(word)).toList();
            }
            if (mentionsAll(row, wanted)) {
                found.add(row);
            }
        }
        return found;
    }

    private static boolean mentionsAll(Row row, List<String> words) {
        for (String word : words) {
            if (!row.entryMentions(word)) {
                return false;
            }
        }
        return true;
    }

    private List<String> words() {
        return List.of(text.split("\\s+", -1));
    }

    /** In any case. It makes no copy, since a search reads every field of every entry. */
    static boolean isIn(String word, String shown) {
        char first = word.charAt(0);
        char lower = Character.toLowerCase(first);
        char upper = Character.toUpperCase(first);
        for (int at = shown.length() - word.length(); at >= 0; at--) {
            char here = shown.charAt(at);
            if ((here == lower || here == upper) && shown.regionMatches(true, at, word, 0, word.length())) {
                return true;
            }
        }
        return false;
    }

    private static boolean mentions(Timeline release, String word) {
        Row failure = release.failure();
        return mentions(release.current(), word)
                || (failure != null && (isIn(word, "failed") || mentions(failure, word)))
                || (release.halfApplied() != null && isIn(word, Status.HALF_APPLIED.label()))
                || mentions(release.health(), word)
                || mentions(release.drift(), word);
    }

    private static boolean mentions(Row row, String word) {
        return row.placeMentions(word) || row.entryMentions(word);
    }

    private static boolean mentions(@Nullable Finding finding, String word) {
        return finding != null
                && finding.isTrouble()
                && isIn(word, finding.status().label());
    }
}
