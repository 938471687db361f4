package io.jenkins.plugins.berth.engine.release.internal.mask;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides what to hide of an object, a live one too, from what is known of all the revisions that were seen. */
final class SecretFields {
    /** A shorter part of a line is hidden in messages only together with the rest of its line. */
    private static final int SHORTEST_FRAGMENT = 6;

    /** Revisions for which a render with stand-ins has told what depends on a secret. */
    private final List<SecretLines> traced = new ArrayList<>();

    /** Those with secrets for which none has: made by Helm or an earlier Berth, or before a path was marked. */
    private final List<SecretLines> guessed = new ArrayList<>();

    private final List<SecretLines> plainBefore = new ArrayList<>();
    private final List<SecretLines> plainAfter = new ArrayList<>();
    private final Spellings spellings;

    /** Adds to the spellings each secret value, and each text that was made from one. */
    SecretFields(KnownSecrets known, Spellings spellings) {
        this.spellings = spellings;
        if (known.isEmpty()) {
            return;
        }
        Map<SeenRevision, SecretValues> untraced = new LinkedHashMap<>();
        List<SeenRevision> plain = new ArrayList<>();
        int newestWithSecrets = 0;
        for (SeenRevision revision : known.revisions()) {
            SecretValues secrets = known.secretsOf(revision);
            if (secrets.isEmpty()) {
                plain.add(revision);
                continue;
            }
            newestWithSecrets = Math.max(newestWithSecrets, revision.number);
            secrets.tellingTexts().forEach(spellings::addSecret);
            boolean whole = revision.hasTraced(secrets);
            if (revision.marks.lines() != null) {
                (whole ? traced : guessed).add(SecretLines.read(revision.text(), revision.marks.lines()));
            }
            if (!whole) {
                untraced.put(revision, secrets);
            }
        }
        untraced.forEach((revision, secrets) -> {
            PublicWords words = new PublicWords(secrets).addRecord(revision.record, secrets);
            known.charts().forEach(words::addChart);
            traced.forEach(lines -> words.add(lines.shown().toList()));
            guessed.add(SecretLines.guess(revision.text(), words));
        });
        for (SeenRevision revision : newestWithSecrets == 0 ? List.<SeenRevision>of() : plain) {
            (revision.number > newestWithSecrets ? plainAfter : plainBefore).add(SecretLines.none(revision.text()));
        }
        addFragments();
    }

    boolean isEmpty() {
        return traced.isEmpty() && guessed.isEmpty();
    }

    /** A copy of the object with placeholders for what depends on a secret. */
    Map<String, Object> concealed(Map<String, Object> object) {
        if (RenderedText.isList(object)) {
            Map<String, Object> list = new LinkedHashMap<>(object);
            list.put(
                    "items",
                    Tree.of(object, "items").items().stream()
                            .map(item -> concealed(item.map()))
                            .toList());
            return list;
        }
        return Tree.of(Places.rewritten(object, Places.rootOf(object), this::concealed))
                .map();
    }

    private Object concealed(String place, Object scalar) {
        List<SecretLines> withSecrets = withSecretsAt(place).toList();
        if (withSecrets.isEmpty()) {
            return scalar;
        }
        String text = Places.textOf(scalar);
        List<String> lines = Places.linesOf(text);
        NavigableSet<String> usual = usualLines(place, Set.copyOf(lines));
        BitSet covered = new BitSet();
        int offset = 0;
        for (String line : lines) {
            int start = offset;
            hiddenIn(place, line, usual).ifPresent(span -> covered.set(start + span.start(), start + span.end()));
            offset += line.length() + 1;
        }
        if (covered.isEmpty()) {
            return scalar;
        }
        // With a part of it replaced, a spelling would no longer be found.
        covered.or(spellings.in(text));
        return Spellings.replace(text, covered, Placeholders::of);
    }

    /** What to hold a line that no revision has against. Nothing, if the lines with the secrets are all still there. */
    private NavigableSet<String> usualLines(String place, Set<String> present) {
        boolean tracedHere =
                traced.stream().anyMatch(revision -> !revision.linesAt(place).isEmpty());
        List<SecretLines> relevant = withSecretsAt(place)
                .filter(revision -> !tracedHere || traced.contains(revision))
                .toList();
        NavigableSet<String> usual = new TreeSet<>();
        if (!place.endsWith(Places.KEYS)
                && relevant.stream()
                        .noneMatch(revision ->
                                present.containsAll(revision.hiddenAt(place).keySet()))) {
            relevant.forEach(revision -> revision.shownAt(place).forEach(usual::add));
        }
        return usual;
    }

    private Optional<Span> hiddenIn(String place, String line, NavigableSet<String> usual) {
        if (has(traced, place, line)) {
            return hiddenBy(traced, place, line);
        }
        if (has(guessed, place, line)) {
            return hiddenBy(guessed, place, line);
        }
        if (has(plainAfter, place, line) || (has(plainBefore, place, line) && !startsAsSecretLine(place, line))) {
            return Optional.empty();
        }
        // Somebody may have changed the password by hand, or the chart had one of its own.
        return usual.isEmpty() ? Optional.empty() : Optional.of(Span.apartFrom(line, usual));
    }

    private boolean startsAsSecretLine(String place, String line) {
        return traced.stream()
                .flatMap(revision -> revision.hiddenAt(place).entrySet().stream())
                .map(secret -> secret.getKey().substring(0, secret.getValue().start()))
                .anyMatch(start -> line.strip().startsWith(start.strip()));
    }

    private Stream<SecretLines> withSecretsAt(String place) {
        return withSecrets().filter(revision -> !revision.hiddenAt(place).isEmpty());
    }

    private Stream<SecretLines> withSecrets() {
        return Stream.concat(traced.stream(), guessed.stream());
    }

    /** Servers, hooks and notes quote these fields, and names are shown by themselves. */
    private void addFragments() {
        String shown = Stream.concat(traced.stream(), traced.isEmpty() ? guessed.stream() : Stream.empty())
                .flatMap(SecretLines::shown)
                .distinct()
                .collect(Collectors.joining("\n"));
        withSecrets().forEach(revision -> {
            for (String place : revision.placesWithSecrets()) {
                revision.hiddenAt(place).forEach((line, span) -> {
                    if (span.length() >= SHORTEST_FRAGMENT && !shown.contains(span.of(line))) {
                        spellings.add(span.of(line));
                    } else if (Spellings.isTelling(line.strip()) && !shown.contains(line)) {
                        spellings.add(line, span);
                    }
                });
            }
        });
    }

    private static boolean has(List<SecretLines> revisions, String place, String line) {
        return revisions.stream().anyMatch(revision -> revision.linesAt(place).contains(line));
    }

    private static Optional<Span> hiddenBy(List<SecretLines> revisions, String place, String line) {
        return revisions.stream()
                .map(revision -> revision.hiddenAt(place).get(line))
                .filter(Objects::nonNull)
                .reduce(Span::with);
    }
}
