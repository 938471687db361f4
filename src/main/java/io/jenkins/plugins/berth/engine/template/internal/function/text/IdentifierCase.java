package io.jenkins.plugins.berth.engine.template.internal.function.text;

import io.jenkins.plugins.berth.engine.template.internal.value.RenderBudget;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Runes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts between CamelCase, snake_case and kebab-case, with Helm's treatment of digits and acronyms. */
final class IdentifierCase {
    private static final String SMALL = "[\\p{L}&&[^\\p{Lu}\\p{IsHan}]]";
    private static final String CONNECTOR = "-_\\p{IsWhite_Space}";
    private static final Pattern WORD = Pattern.compile("([" + CONNECTOR + "]+)|(\\p{P}+)|(\\p{Lu}" + SMALL
            + "+|\\p{Lu}+(?!" + SMALL + "))|(" + SMALL + "+)|(\\p{N}+)|((?s:.)[[^" + CONNECTOR
            + "\\p{P}\\p{N}\\p{L}]\\p{IsHan}]*)");

    /** In the order of the groups of {@link #WORD}. */
    private enum Kind {
        CONNECTOR,
        PUNCTUATION,
        CAPITALISED,
        SMALL,
        NUMBER,
        OTHER
    }

    private record Word(Kind kind, String text) {
        boolean separates() {
            return kind == Kind.CONNECTOR || kind == Kind.PUNCTUATION;
        }
    }

    private IdentifierCase() {}

    /** A number sticks to the small letters after it if there are any, otherwise to the word before it. */
    static String separated(String text, char separator) {
        List<Word> words = words(text);
        StringBuilder out = new StringBuilder();
        boolean afterNumber = false;
        for (int i = 0; i < words.size(); i++) {
            Word word = words.get(i);
            boolean beforeSmall = i + 1 < words.size() && words.get(i + 1).kind == Kind.SMALL;
            boolean sticks =
                    word.kind == Kind.NUMBER ? afterNumber || !beforeSmall : word.kind == Kind.SMALL && afterNumber;
            if (i > 0 && !sticks && !word.separates() && !words.get(i - 1).separates()) {
                out.append(separator);
            }
            out.append(
                    switch (word.kind) {
                        case CONNECTOR -> String.valueOf(separator).repeat(word.text.length());
                        case CAPITALISED -> Runes.lower(word.text);
                        default -> word.text;
                    });
            afterNumber = word.kind == Kind.NUMBER || (afterNumber && word.kind == Kind.SMALL);
        }
        return out.toString();
    }

    private static List<Word> words(String text) {
        List<Word> words = new ArrayList<>();
        Matcher matcher = WORD.matcher(text);
        while (matcher.find()) {
            int group = 1;
            while (matcher.start(group) < 0) {
                group++;
            }
            RenderBudget.allowElements(words.size());
            words.add(new Word(Kind.values()[group - 1], matcher.group()));
        }
        return words;
    }

    /** Drops one connector between words. Leading capitals of a word, after the first, become small. */
    static String camel(String text) {
        int[] runes = ByteStrings.runes(text);
        StringBuilder out = new StringBuilder();
        boolean seenWord = false;
        boolean inCapitals = false;
        for (int i = 0; i < runes.length; i++) {
            int c = runes[i];
            boolean capital = Character.getType(c) == Character.UPPERCASE_LETTER;
            if (isConnector(c)) {
                if (!seenWord || i + 1 == runes.length || isConnector(runes[i + 1])) {
                    out.appendCodePoint(c);
                }
            } else if (i == 0 || isConnector(runes[i - 1])) {
                out.appendCodePoint(Character.toUpperCase(c));
                inCapitals = capital;
                seenWord = true;
            } else {
                inCapitals &= capital;
                out.appendCodePoint(inCapitals ? Character.toLowerCase(c) : c);
            }
        }
        // Helm doubles the last character of a text that is all connectors.
        return seenWord || text.isEmpty()
                ? out.toString()
                : out.appendCodePoint(runes[runes.length - 1]).toString();
    }

    private static boolean isConnector(int c) {
        return c == '-' || c == '_' || Runes.isSpace(c);
    }
}
