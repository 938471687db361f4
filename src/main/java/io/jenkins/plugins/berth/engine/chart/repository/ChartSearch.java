package io.jenkins.plugins.berth.engine.chart.repository;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.semver.Constraint;
import io.jenkins.plugins.berth.engine.semver.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds charts in indexes by their names, descriptions and keywords, and ranks them as {@code helm search repo} does. */
public final class ChartSearch {
    private static final char FIELD_END = '\u000b';

    /** One version of a chart, which is named as {@code repository/chart}. */
    public record Found(String name, String version, String appVersion, String description) {}

    private record Ranked(Found found, long field, Version version) {}

    private final Pattern pattern;

    private ChartSearch(Pattern pattern) {
        this.pattern = pattern;
    }

    /** Case does not matter, and the empty text finds everything. */
    public static ChartSearch forText(String text) {
        return new ChartSearch(Pattern.compile(Pattern.quote(text), Pattern.CASE_INSENSITIVE));
    }

    public static ChartSearch forExpression(String expression) {
        try {
            return new ChartSearch(Pattern.compile(expression));
        } catch (PatternSyntaxException e) {
            throw new BerthException("\"" + expression + "\" is not a regular expression: " + e.getDescription(), e);
        }
    }

    /** Every matching version within the range: those that match by name first, and a chart's newest first. */
    public List<Found> in(Map<String, RepositoryIndex> indexes, Constraint range) {
        List<Ranked> ranked = new ArrayList<>();
        indexes.forEach((repository, index) -> {
            for (String chart : index.chartNames()) {
                for (Tree entry : index.versions(chart)) {
                    Version.tryParse(entry.at("version").text())
                            .filter(range::allows)
                            .flatMap(version -> match(repository, chart, entry, version))
                            .ifPresent(ranked::add);
                }
            }
        });
        return ranked.stream()
                .sorted(Comparator.comparingLong(Ranked::field)
                        .thenComparing(each -> each.found.name)
                        .thenComparing(Ranked::version, Comparator.reverseOrder()))
                .map(Ranked::found)
                .toList();
    }

    private Optional<Ranked> match(String repository, String chart, Tree entry, Version version) {
        Found found = new Found(
                repository + "/" + chart,
                version.original(),
                printable(entry.at("appVersion")),
                printable(entry.at("description")));
        String fields = chart
                + FIELD_END
                + found.name
                + FIELD_END
                + found.description
                + FIELD_END
                + String.join(" ", entry.at("keywords").strings());
        Matcher match = pattern.matcher(fields);
        return match.find()
                ? Optional.of(new Ranked(
                        found,
                        fields.chars()
                                .limit(match.start())
                                .filter(each -> each == FIELD_END)
                                .count(),
                        version))
                : Optional.empty();
    }

    private static String printable(Tree text) {
        return text.text().replaceAll("\\s", " ").replaceAll("\\p{Cc}", "");
    }
}
