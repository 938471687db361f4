package io.jenkins.plugins.berth.cli.operator.internal.ansible;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Spells a spec's keys as the variables that roles written for ansible-operator expect, oddities included. */
final class SnakeCase {
    private static final List<String> ACRONYMS = List.of("HTTP", "URL", "IP");
    private static final Pattern DIGITS_BETWEEN_NAMES =
            Pattern.compile("(?<lead>[a-zA-Z])(?<n>\\d+)(?<tail>[a-zA-Z]\\d+)");
    private static final Pattern WORD_BREAK =
            Pattern.compile("[ -]|(?<=[^ _-])(?=[A-Z][a-z])|(?<=[^ _-][a-z])(?=[A-Z])");
    private static final Pattern STARTS_WITH_ACRONYM = Pattern.compile("(http|url|ip)(_.*)?", Pattern.DOTALL);

    private SnakeCase() {}

    static String of(String key) {
        String spaced = DIGITS_BETWEEN_NAMES
                .matcher(key)
                .replaceAll("${lead} ${n} ${tail}")
                .replaceAll("^ +| +$", "");
        String words = spaced;
        for (String acronym : ACRONYMS) {
            words = setApart(words, acronym);
        }
        String snake = WORD_BREAK.matcher(words).replaceAll("_").toLowerCase(Locale.ROOT);
        boolean capitalised = spaced.matches("(?s)[A-Z].*");
        return capitalised && !STARTS_WITH_ACRONYM.matcher(snake).matches() ? "_" + snake : snake;
    }

    /** Makes a word of the acronym's first occurrence, with its plural s. */
    private static String setApart(String key, String acronym) {
        return Pattern.compile("\\A(.*?)(" + acronym + "s?)(.*)", Pattern.DOTALL)
                .matcher(key)
                .replaceFirst(match -> {
                    boolean last = match.group(3).isEmpty();
                    String before = match.group(1).isEmpty() && !last ? "" : "$1_";
                    return before + match.group(2).toUpperCase(Locale.ROOT) + (last ? "" : "_$3");
                });
    }
}
