package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.values.ValuePath;
import io.jenkins.plugins.berth.engine.format.GoFloat;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.ValueLeaves;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a revision's values back for an upgrade that reuses them. A record's JSON does not tell the integer of a
 * {@code --set} from the float of a values file, and a template prints a large float as {@code 1e+06}.
 */
final class ReusedValues {
    private ReusedValues() {}

    /** The paths of the integers, for the revision's details. */
    static List<String> integersIn(Map<String, Object> values) {
        return pathsOf(values, Long.class::isInstance).map(ValuePath::toString).toList();
    }

    static Map<String, Object> of(StoredRevision revision) {
        Optional<Set<String>> integers = revision.details().integers().map(Set::copyOf);
        Map<String, Object> values = asFloats(revision.config());
        pathsOf(revision.config(), Long.class::isInstance).forEach(path -> {
            long number = path.in(revision.config()).number(0);
            if (integers.map(paths -> paths.contains(path.toString())).orElseGet(() -> wasWhole(number, revision))) {
                ValueLeaves.replace(values, path, number);
            }
        });
        return values;
    }

    /** As Helm reads all stored numbers. */
    static Map<String, Object> asFloats(Map<String, Object> stored) {
        return Tree.of(Json.readValue(Json.write(stored), "the stored values")).map();
    }

    /** The nulls that were spent on removing an earlier value, so that a default shows through. */
    static List<ValuePath> spentNulls(Map<String, Object> given, Map<String, Object> earlier, Chart chart) {
        List<ValuePath> spent = pathsOf(given, Objects::isNull)
                .filter(path -> path.steps().stream().allMatch(String.class::isInstance)
                        && path.in(earlier).exists())
                .toList();
        Map<String, Object> defaults = spent.isEmpty() ? Map.of() : chart.values();
        return spent.stream().filter(path -> path.in(defaults).exists()).toList();
    }

    /** Where Helm made the revision, what it rendered tells. A small number is printed alike as either type. */
    private static boolean wasWhole(long number, StoredRevision revision) {
        String asFloat = GoFloat.shortest((double) number);
        return !asFloat.equals(Long.toString(number)) && !revision.manifest().contains(asFloat);
    }

    private static Stream<ValuePath> pathsOf(Map<String, Object> values, Predicate<@Nullable Object> wanted) {
        return ValueLeaves.of(values, List.of()).entrySet().stream()
                .filter(leaf -> wanted.test(leaf.getValue()))
                .map(Map.Entry::getKey);
    }
}
