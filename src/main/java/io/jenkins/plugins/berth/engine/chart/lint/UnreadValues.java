package io.jenkins.plugins.berth.engine.chart.lint;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFile;
import io.jenkins.plugins.berth.engine.chart.lint.Finding.Severity;
import io.jenkins.plugins.berth.engine.chart.values.ValueOrigins;
import io.jenkins.plugins.berth.engine.format.Spelling;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds keys of values that no template reads. It takes two witnesses to accuse a key: the render did not touch it, and
 * no action names it, so that a branch which is switched off still counts as a reader.
 */
final class UnreadValues {
    private static final int MOST_REPORTED = 20;

    private final Chart chart;
    private final Map<String, Object> defaults;
    private final TemplateWords words;
    private final Set<List<String>> unread = new LinkedHashSet<>();

    UnreadValues(Chart chart, Map<String, Object> given, WatchedTable rendered) {
        this.chart = chart;
        this.defaults = chart.values();
        this.words = new TemplateWords(chart, given);
        visit(given, rendered, List.of(), true);
        visit(defaults, rendered, List.of(), false);
    }

    /** The defaults must suit all values, so for them a table that some branch may take whole is beyond doubt. */
    private void visit(Map<String, Object> written, WatchedTable table, List<String> path, boolean given) {
        // Each subchart has a copy of its own of the globals, so what happened to this one says little.
        boolean witnessed = given && table.wasLookedInto() && !table.hasSwitchOff() && !path.contains("global");
        boolean mayBeTakenWhole = !path.isEmpty() && !witnessed && words.endAt(path.get(path.size() - 1));
        written.forEach((key, value) -> {
            List<String> below = Stream.concat(path.stream(), Stream.of(key)).toList();
            boolean covered = table.wasTakenWhole() || mayBeTakenWhole;
            if (!covered && !table.wasAskedFor(key) && !words.mention(key)) {
                unread.add(below);
            } else if (value instanceof Map && (!covered || table.below(key).wasLookedInto())) {
                visit(Tree.of(value).map(), table.below(key), below, given);
            }
        });
    }

    void report(ValueOrigins given, Findings findings) {
        String text = chart.valuesFile().map(ChartFile::text).orElse("");
        for (List<String> path : unread.stream().limit(MOST_REPORTED).toList()) {
            String message = "no template reads " + String.join(".", path) + suggestion(path);
            Optional<String> origin = given.origin(path);
            if (origin.isPresent()) {
                findings.addPlaced(Severity.ADVICE, origin.get() + ": " + message, "", origin.get());
                continue;
            }
            int line = Yaml.lineOf(text, path).orElse(0);
            boolean anchors = line > 0
                    && text.lines().skip(line - 1L).limit(1).anyMatch(written -> written.matches("[^#]*:\\s+&\\S.*"));
            if (!anchors) {
                findings.add(Severity.ADVICE, "values.yaml", line, message);
            }
        }
        if (unread.size() > MOST_REPORTED) {
            findings.add(
                    Severity.ADVICE,
                    "values.yaml",
                    0,
                    "no template reads " + (unread.size() - MOST_REPORTED) + " more keys");
        }
    }

    private String suggestion(List<String> path) {
        Set<String> siblings = Tree.of(
                        defaults, path.subList(0, path.size() - 1).toArray(new String[0]))
                .map()
                .keySet();
        return Spelling.nearest(
                        path.get(path.size() - 1),
                        siblings.stream().filter(words::mention).toList())
                .map(other -> "; did you mean " + other + "?")
                .orElse("");
    }
}
