package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.semver.Constraint;
import io.jenkins.plugins.berth.engine.semver.Version;
import java.util.Collection;
import java.util.Comparator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks a chart's version as Helm does. */
final class Versions {
    private static final int SUGGESTED = 5;

    private Versions() {}

    /** The version of exactly that spelling, or else the newest in the range; no range means any stable version. */
    static String choose(Collection<String> available, String range, String chart) {
        if (!range.isEmpty() && available.contains(range)) {
            return range;
        }
        Constraint constraint = constraint(range.isEmpty() ? "*" : range);
        return newestFirst(available)
                .filter(constraint::allows)
                .map(Version::original)
                .findFirst()
                .orElseThrow(() -> new BerthException(chart + " has no "
                        + (range.isEmpty() ? "stable version" : "version that matches " + range) + newest(available)));
    }

    /** The end of a message that suggests versions. */
    static String newest(Collection<String> available) {
        String newest =
                newestFirst(available).limit(SUGGESTED).map(Version::original).collect(Collectors.joining(", "));
        return newest.isEmpty() ? "" : "; the newest are " + newest;
    }

    private static Stream<Version> newestFirst(Collection<String> available) {
        return available.stream()
                .flatMap(version -> Version.tryParse(version).stream())
                .sorted(Comparator.reverseOrder());
    }

    static boolean allows(String range, String version) {
        return range.isEmpty()
                || range.equals(version)
                || Version.tryParse(version).filter(constraint(range)::allows).isPresent();
    }

    private static Constraint constraint(String range) {
        try {
            return Constraint.parse(range);
        } catch (BerthException e) {
            throw new BerthException("\"" + range + "\" is neither a version nor a range such as ^1.2.0", e);
        }
    }
}
