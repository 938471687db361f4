package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The lines of one revision's output, by place, and the parts of them that depend on a secret. */
final class SecretLines {
    private static final int KEY_DIGITS = 12;

    private final Map<String, Set<String>> lines;
    private final Map<String, Map<String, Span>> hidden = new HashMap<>();

    /** Decides one line. */
    private interface Judge {
        Optional<Span> of(String place, String line);
    }

    private SecretLines(Map<String, Set<String>> lines, Judge judge) {
        this.lines = lines;
        lines.forEach((place, here) -> here.forEach(line -> judge.of(place, line)
                .filter(span -> !span.of(line).isBlank())
                .ifPresent(span ->
                        hidden.computeIfAbsent(place, unused -> new HashMap<>()).put(line, span))));
    }

    static SecretLines none(RenderedText text) {
        return new SecretLines(text.lines(), (place, line) -> Optional.empty());
    }

    /** What changes when the secrets do. Where the other render has nothing to compare with, the words decide. */
    static SecretLines compare(RenderedText real, RenderedText withStandIns, Supplier<PublicWords> words) {
        Map<String, Set<String>> lines = real.lines();
        Map<String, Set<String>> witnesses = withStandIns.namedAs(real).lines();
        Map<String, NavigableSet<String>> changed = new HashMap<>();
        return new SecretLines(lines, (place, line) -> {
            Set<String> others = witnesses.getOrDefault(place, Set.of());
            if (others.contains(line)) {
                return Optional.empty();
            }
            NavigableSet<String> counterparts = changed.computeIfAbsent(place, unused -> {
                NavigableSet<String> onlyThere = new TreeSet<>(others);
                onlyThere.removeAll(lines.getOrDefault(place, Set.of()));
                return onlyThere;
            });
            return counterparts.isEmpty() || place.endsWith(Places.KEYS)
                    ? words.get().strangeIn(line)
                    : Optional.of(Span.apartFrom(line, counterparts));
        });
    }

    /** For a stored revision. Its record lacks the words of subcharts, so the names and keys of their objects pass. */
    static SecretLines guess(RenderedText text, PublicWords words) {
        Map<String, Set<String>> ofSubcharts = new RenderedText(
                        text.documents().stream()
                                .filter(document -> document.source().contains("/charts/"))
                                .toList(),
                        "")
                .lines();
        return new SecretLines(text.lines(), (place, line) -> {
            boolean structure =
                    Stream.of(Places.KEYS, ".name", ".kind", ".apiVersion").anyMatch(place::endsWith);
            return structure && ofSubcharts.containsKey(place) ? Optional.empty() : words.strangeIn(line);
        });
    }

    /** Reads what {@link #stored} wrote. */
    static SecretLines read(RenderedText text, Map<String, Object> stored) {
        return new SecretLines(text.lines(), (place, line) -> {
            List<Tree> bounds = Tree.of(stored, keyOf(place, line)).items();
            if (bounds.size() != 2) {
                return Optional.empty();
            }
            long start = bounds.get(0).number(0);
            long end = bounds.get(1).number(0);
            boolean fits = 0 <= start && start <= end && end <= line.length();
            return Optional.of(fits ? new Span((int) start, (int) end) : new Span(0, line.length()));
        });
    }

    /** Positions under digests, so that the record has no second copy of a secret. */
    Map<String, Object> stored() {
        Map<String, Object> stored = new TreeMap<>();
        hidden.forEach((place, here) -> here.forEach(
                (line, span) -> stored.put(keyOf(place, line), List.of((long) span.start(), (long) span.end()))));
        return stored;
    }

    Set<String> places() {
        return lines.keySet();
    }

    Set<String> linesAt(String place) {
        return lines.getOrDefault(place, Set.of());
    }

    Map<String, Span> hiddenAt(String place) {
        return hidden.getOrDefault(place, Map.of());
    }

    Set<String> placesWithSecrets() {
        return hidden.keySet();
    }

    /** The lines as they may be shown. */
    Stream<String> shownAt(String place) {
        return linesAt(place).stream().map(line -> {
            Span span = hiddenAt(place).get(line);
            return span == null ? line : span.hiddenIn(line);
        });
    }

    Stream<String> shown() {
        return places().stream().flatMap(this::shownAt);
    }

    private static String keyOf(String place, String line) {
        return Digest.of(place + "\n" + line).substring(0, KEY_DIGITS);
    }
}
