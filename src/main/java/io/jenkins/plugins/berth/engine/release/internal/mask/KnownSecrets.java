package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that one operation has been told or has read about which values are secret. It is not safe for threads. */
final class KnownSecrets {
    private final Set<String> texts = new LinkedHashSet<>();
    private final Set<String> digests = new HashSet<>();
    private final Map<String, Long> lastRevisionByPath = new TreeMap<>();
    private final Map<List<Object>, SeenRevision> revisions = new LinkedHashMap<>();

    /** Those of this operation. They have the subcharts that a record lacks. */
    private final Set<Chart> charts = new LinkedHashSet<>();

    void addTexts(Collection<String> secrets) {
        secrets.stream().filter(secret -> !secret.isBlank()).forEach(texts::add);
    }

    /** Returns whether the revision is new. A plan's revision and the stored one of its number may differ. */
    boolean add(SeenRevision revision) {
        List<Object> key =
                List.of(revision.number, Tree.of(revision.record, "manifest").string(), revision.marks);
        if (revisions.putIfAbsent(key, revision) != null) {
            return false;
        }
        digests.addAll(revision.marks.digests());
        revision.marks.paths().forEach(path -> lastRevisionByPath.merge(path, (long) revision.number, Math::max));
        revision.marks.earlierPaths().forEach((path, last) -> lastRevisionByPath.merge(path, last, Math::max));
        return true;
    }

    boolean isEmpty() {
        return texts.isEmpty() && digests.isEmpty() && lastRevisionByPath.isEmpty();
    }

    Set<String> texts() {
        return texts;
    }

    Set<Chart> charts() {
        return charts;
    }

    Collection<SeenRevision> revisions() {
        return revisions.values();
    }

    /** The last that was seen of that number. */
    SeenRevision revision(int number) {
        return revisions().stream()
                .filter(revision -> revision.number == number)
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    /** A path that is secret in one revision is so in all before it. */
    SecretValues secretsOf(SeenRevision revision) {
        List<String> paths = lastRevisionByPath.entrySet().stream()
                .filter(path -> !revision.marked || revision.number <= path.getValue())
                .map(Map.Entry::getKey)
                .toList();
        return new SecretValues(
                Tree.of(revision.record, "config").map(),
                Tree.of(revision.record, "chart", "values").map(),
                paths,
                this::isSecret);
    }

    /** The secrets of a revision to be: those at the paths, and those that it has in common with any other. */
    SecretValues secretsAmong(Map<String, Object> config, Chart chart, Collection<String> paths) {
        charts.add(chart);
        Set<String> all = new LinkedHashSet<>(paths);
        if (!isEmpty()) {
            revisions().forEach(revision -> all.addAll(secretsOf(revision).pathsKeptIn(config)));
        }
        Map<String, Object> defaults = all.isEmpty() ? Map.of() : chart.values();
        Set<String> atPaths = new HashSet<>(new SecretValues(config, defaults, all, text -> false).tellingTexts());
        return new SecretValues(config, defaults, all, text -> atPaths.contains(text) || isSecret(text));
    }

    SecretMarks marksOf(SecretValues secrets, @Nullable Map<String, Object> lines) {
        List<String> paths = secrets.paths();
        Map<String, Long> earlier = new TreeMap<>(lastRevisionByPath);
        paths.forEach(earlier::remove);
        return new SecretMarks(secrets.digests(), paths, earlier, lines);
    }

    private boolean isSecret(String value) {
        return (!digests.isEmpty() && digests.contains(Digest.of(value)))
                || texts.stream().anyMatch(secret -> Spellings.occurs(secret, value));
    }
}
