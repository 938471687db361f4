package io.jenkins.plugins.berth.engine.chart.lint;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.Dependency;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The words within the actions of a chart and its subcharts, also in branches that the values at hand do not take. */
final class TemplateWords {
    private final Set<String> all = new HashSet<>(List.of("global", "exports", "tags"));
    private final Set<String> endingPaths = new HashSet<>(List.of("exports"));

    TemplateWords(Chart chart, Map<String, Object> given) {
        add(chart);
        addValues(given);
    }

    boolean mention(String key) {
        return all.contains(key) || Stream.of(key.split("\\W+")).allMatch(all::contains);
    }

    /** Whether a path ends at this key somewhere, so that its table may be used as a whole. */
    boolean endAt(String key) {
        return Stream.of(key.split("\\W+")).allMatch(endingPaths::contains);
    }

    private void add(Chart chart) {
        chart.templates().forEach(file -> addActions(file.text()));
        // These may go through tpl.
        chart.files().stream()
                .filter(file -> !file.name().startsWith("crds/") && !file.name().endsWith(".md"))
                .forEach(file -> addActions(file.text()));
        addValues(chart.values());
        for (Dependency dependency : chart.metadata().dependencies()) {
            String switches = dependency.condition() + " " + dependency.tags() + " " + dependency.importValues();
            addWords(switches, 0, switches.length());
            all.add(dependency.alias());
        }
        for (Chart subchart : chart.subcharts()) {
            all.add(subchart.name());
            add(subchart);
        }
    }

    private void addValues(@Nullable Object value) {
        if (value instanceof Map<?, ?> table) {
            table.values().forEach(this::addValues);
        } else if (value instanceof List<?> list) {
            list.forEach(this::addValues);
        } else if (value instanceof String text) {
            addActions(text);
        }
    }

    private void addActions(String text) {
        for (int start = text.indexOf("{{"), end; start >= 0; start = text.indexOf("{{", end)) {
            int close = text.indexOf("}}", start);
            end = close < 0 ? text.length() : close;
            if (!text.startsWith("{{/*", start) && !text.startsWith("{{- /*", start)) {
                addWords(text, start, end);
            }
        }
    }

    private void addWords(String text, int from, int to) {
        for (int start = from, end; start < to; start = end + 1) {
            end = start;
            while (end < to && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '_')) {
                end++;
            }
            if (end > start) {
                String word = text.substring(start, end);
                all.add(word);
                if (!text.startsWith(".", end)) {
                    endingPaths.add(word);
                }
            }
        }
    }
}
