package io.jenkins.plugins.berth.engine.chart.lint;

import java.util.List;
import java.util.stream.IntStream;

/** Finds the line of a template that a line of its output came from, by the text that the two have in common. */
final class SourceLines {
    private SourceLines() {}

    /**
     * Follows the output through the template from the top. A line that was made elsewhere, by an include say, gets
     * that of the nearest one above it. Returns 0 if there is none.
     */
    static int of(int outputLine, String output, String template) {
        List<String> written = template.lines().map(SourceLines::fixedStart).toList();
        int next = 0;
        int found = 0;
        for (String line : output.lines().limit(outputLine).toList()) {
            int at = indexOf(line, written, next);
            // A loop goes back.
            at = at < 0 ? indexOf(line, written, 0) : at;
            if (at >= 0) {
                found = at + 1;
                next = at + 1;
            }
        }
        return found;
    }

    private static int indexOf(String line, List<String> written, int from) {
        return IntStream.range(from, written.size())
                .filter(at -> !written.get(at).isBlank() && line.startsWith(written.get(at)))
                .findFirst()
                .orElse(-1);
    }

    private static String fixedStart(String line) {
        int action = line.indexOf("{{");
        return (action < 0 ? line : line.substring(0, action)).stripTrailing();
    }
}
