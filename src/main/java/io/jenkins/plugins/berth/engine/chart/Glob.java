package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * A file name pattern in either of Helm's two dialects. Matching tracks the set of positions that the pattern can have
 * reached, so no pattern makes it backtrack.
 */
final class Glob {
    enum Dialect {
        /** Go's {@code filepath.Match}, for .helmignore and --show-only: {@code * ? [a-z] [^a]}. */
        PATH,
        /** That of {@code .Files.Glob}, which adds {@code **} and <code>{a,b}</code> and negates with {@code [!a]}. */
        FILES
    }

    private sealed interface Part {}

    private record Text(String text) implements Part {}

    private record Star(boolean crossesFolders) implements Part {}

    /** One character within, or if negated outside, the inclusive ranges given as pairs. */
    private record OneOf(List<Integer> bounds, boolean negated) implements Part {
        boolean accepts(int character) {
            for (int i = 0; i < bounds.size(); i += 2) {
                if (bounds.get(i) <= character && character <= bounds.get(i + 1)) {
                    return !negated;
                }
            }
            return negated;
        }
    }

    private record Either(List<List<Part>> choices) implements Part {}

    private final List<Part> parts;

    private Glob(List<Part> parts) {
        this.parts = parts;
    }

    /** The pattern, or nothing if it is malformed. */
    static Optional<Glob> parse(String pattern, Dialect dialect) {
        try {
            return Optional.of(new Glob(new Parser(pattern, dialect).sequence("")));
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    boolean matches(String name) {
        if (parts.isEmpty()) {
            return name.isEmpty();
        }
        if ((parts.get(0) instanceof Text first && !name.startsWith(first.text))
                || (parts.get(parts.size() - 1) instanceof Text last && !name.endsWith(last.text))) {
            return false;
        }
        if (parts.size() == 3
                && parts.get(0) instanceof Text
                && parts.get(1) instanceof Star star
                && star.crossesFolders
                && parts.get(2) instanceof Text) {
            return true; // Helm lets the two ends overlap, so that a/**/b matches a/b.
        }
        BitSet start = new BitSet();
        start.set(0);
        return advance(parts, name, start).get(name.length());
    }

    private static BitSet advance(List<Part> parts, String name, BitSet start) {
        BitSet positions = start;
        for (Part part : parts) {
            BitSet next = new BitSet();
            if (part instanceof Either either) {
                for (List<Part> choice : either.choices) {
                    next.or(advance(choice, name, positions));
                }
            } else {
                for (int at = positions.nextSetBit(0); at >= 0; at = positions.nextSetBit(at + 1)) {
                    step(part, name, at, next);
                }
            }
            positions = next;
        }
        return positions;
    }

    private static void step(Part part, String name, int at, BitSet next) {
        if (part instanceof Text text && name.startsWith(text.text, at)) {
            next.set(at + text.text.length());
        } else if (part instanceof Star star) {
            int slash = star.crossesFolders ? -1 : name.indexOf('/', at);
            next.set(at, (slash < 0 ? name.length() : slash) + 1);
        } else if (part instanceof OneOf oneOf && at < name.length() && oneOf.accepts(name.codePointAt(at))) {
            next.set(name.offsetByCodePoints(at, 1));
        }
    }

    private static final class Parser {
        private static final int MAX_NESTING = 200;

        private final String pattern;
        private final boolean files;
        private int at;
        private int depth;

        Parser(String pattern, Dialect dialect) {
            this.pattern = pattern;
            this.files = dialect == Dialect.FILES;
        }

        List<Part> sequence(String terminators) {
            List<Part> parts = new ArrayList<>();
            while (at < pattern.length() && terminators.indexOf(pattern.charAt(at)) < 0) {
                if (skip('*')) {
                    parts.add(new Star(files && skip('*')));
                } else if (skip('?')) {
                    parts.add(new OneOf(List.of((int) '/', (int) '/'), true));
                } else if (skip('[')) {
                    parts.add(characterClass());
                } else if (files && skip('{')) {
                    parts.add(choices());
                } else {
                    parts.add(text(terminators + (files ? "*?[{" : "*?[")));
                }
            }
            return parts;
        }

        private Part text(String terminators) {
            StringBuilder text = new StringBuilder();
            while (at < pattern.length() && terminators.indexOf(pattern.charAt(at)) < 0) {
                text.appendCodePoint(character());
            }
            return new Text(text.toString());
        }

        private Part choices() {
            if (++depth > MAX_NESTING) {
                throw new BerthException("a pattern's braces nest deeper than the limit of " + MAX_NESTING);
            }
            List<List<Part>> choices = new ArrayList<>();
            do {
                choices.add(sequence(",}"));
            } while (skip(','));
            skip('}');
            depth--;
            return new Either(choices);
        }

        private Part characterClass() {
            boolean negated = skip(files ? '!' : '^');
            List<Integer> bounds = new ArrayList<>();
            while (!skip(']')) {
                int low = character();
                bounds.add(low);
                bounds.add(skip('-') ? character() : low);
            }
            if (bounds.isEmpty()) {
                throw new IllegalArgumentException("empty character class");
            }
            return new OneOf(bounds, negated);
        }

        private int character() {
            skip('\\');
            if (at == pattern.length()) {
                throw new IllegalArgumentException("the pattern ends early");
            }
            int character = pattern.codePointAt(at);
            at += Character.charCount(character);
            return character;
        }

        private boolean skip(char expected) {
            boolean found = at < pattern.length() && pattern.charAt(at) == expected;
            if (found) {
                at++;
            }
            return found;
        }
    }
}
