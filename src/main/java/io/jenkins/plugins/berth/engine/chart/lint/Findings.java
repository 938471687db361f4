package io.jenkins.plugins.berth.engine.chart.lint;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.lint.Finding.Severity;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Collects one chart's findings, each once. */
final class Findings {
    private static final Pattern PLACED = Pattern.compile("(?s)([^\\s:][^\\n:]*?):(\\d{1,9})(?::\\d+)?: (.*)");

    private final Set<Finding> found = new LinkedHashSet<>();

    void add(Severity severity, String file, int line, String message) {
        boolean known = severity == Severity.ADVICE
                && found.stream()
                        .anyMatch(other -> other.file().equals(file)
                                && other.line() == line
                                && other.message().equals(message));
        if (!known) {
            found.add(new Finding(severity, file, line, message));
        }
    }

    /**
     * Adds a message of the engine, which starts with its own place if it has one.
     *
     * @param prefix what such messages put before a path within the chart
     */
    void addPlaced(Severity severity, String message, String prefix, String otherwise) {
        String relative = message.startsWith(prefix) ? message.substring(prefix.length()) : message;
        Matcher placed = PLACED.matcher(relative);
        if (placed.matches()) {
            add(severity, placed.group(1), Integer.parseInt(placed.group(2)), placed.group(3));
        } else {
            add(
                    severity,
                    otherwise,
                    0,
                    relative.startsWith(otherwise + ": ") ? relative.substring(otherwise.length() + 2) : relative);
        }
    }

    /** Runs a check, and turns its refusal into findings. Returns nothing in that case. */
    <T> Optional<T> attempt(Severity severity, String prefix, String otherwise, Supplier<T> check) {
        try {
            return Optional.of(check.get());
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            if (e.getMessage().startsWith("the values do not meet ")) {
                e.getMessage()
                        .lines()
                        .filter(line -> line.startsWith(" "))
                        .forEach(line -> addPlaced(severity, line.strip(), prefix, "values.yaml"));
            } else {
                addPlaced(severity, e.getMessage(), prefix, otherwise);
            }
            return Optional.empty();
        }
    }

    /** Turns the warnings that a deploy would give into advice. */
    Events asAdvice(String prefix, String otherwise) {
        return new Events() {
            @Override
            public void progress(String message) {}

            @Override
            public void warning(String message) {
                addPlaced(Severity.ADVICE, message, prefix, otherwise);
            }
        };
    }

    List<Finding> all() {
        return List.copyOf(found);
    }
}
