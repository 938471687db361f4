package io.jenkins.plugins.berth.engine.release.internal.mask;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** The part of a line that is hidden. */
record Span(int start, int end) {
    /** Where a line departs from the most similar of other lines, in whole words. There must be one at least. */
    static Span apartFrom(String line, NavigableSet<String> others) {
        return Stream.of(others.floor(line), others.ceiling(line))
                .filter(Objects::nonNull)
                .map(other -> apartFrom(line, other))
                .min(Comparator.comparingInt(Span::length))
                .orElseThrow();
    }

    private static Span apartFrom(String line, String other) {
        int most = Math.min(line.length(), other.length());
        int head = 0;
        while (head < most && line.charAt(head) == other.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (head + tail < most && line.charAt(line.length() - 1 - tail) == other.charAt(other.length() - 1 - tail)) {
            tail++;
        }
        // Two digests or encodings share their first character by chance.
        return new Span(head, line.length() - tail)
                .widened(line, Character::isLetterOrDigit)
                .withPadding(line);
    }

    /** Takes in the neighbouring characters of a kind. */
    Span widened(String line, IntPredicate kind) {
        int from = start;
        int to = end;
        while (from > 0 && kind.test(line.charAt(from - 1))) {
            from--;
        }
        while (to < line.length() && kind.test(line.charAt(to))) {
            to++;
        }
        return new Span(from, to);
    }

    /** Takes in the equals signs that end an encoded text, which tell of its length. */
    Span withPadding(String line) {
        int to = end;
        while (to < line.length() && line.charAt(to) == '=') {
            to++;
        }
        return to < line.length() && Character.isLetterOrDigit(line.charAt(to)) ? this : new Span(start, to);
    }

    Span with(Span other) {
        return new Span(Math.min(start, other.start), Math.max(end, other.end));
    }

    int length() {
        return end - start;
    }

    String of(String line) {
        return line.substring(start, end);
    }

    String hiddenIn(String line) {
        return line.substring(0, start) + Spellings.HIDDEN + line.substring(end);
    }
}
