package io.jenkins.plugins.berth.engine.release.internal.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.format.Json;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds secrets in text whose making is unknown, such as a server's message or a hook's log. */
final class Spellings {
    static final String HIDDEN = "****";

    /** A shorter text would match within all sorts of innocent words. */
    static final int SHORTEST_PIECE = 4;

    private static final int SHORTEST_SKELETON = 8;
    private static final Pattern ESCAPE =
            Pattern.compile("&(?:amp;){0,3}(?:#\\d{1,7}|#x\\p{XDigit}{1,6}|amp|lt|gt|quot|apos);"
                    + "|\\\\(?:u\\p{XDigit}{4}|U\\p{XDigit}{8}|x\\p{XDigit}{2}|[nrt])|%(?:25){0,3}\\p{XDigit}{2}");

    /** Texts to look for, each with the part of it to hide. */
    private final Map<String, Span> needles = new HashMap<>();

    private final Set<String> shortWords = new HashSet<>();

    /** The letters and digits of secrets, which every way of quoting, escaping and folding leaves in their order. */
    private final Set<String> skeletons = new HashSet<>();

    void addSecret(String secret) {
        String stripped = secret.strip();
        if (stripped.isEmpty()) {
            return;
        }
        addEncodings(secret);
        addEncodings(stripped);
        // Logs arrive line by line, and templates indent each line.
        stripped.lines().map(String::strip).filter(Spellings::isTelling).forEach(line -> {
            add(line);
            addSkeletons(line);
        });
        addSkeletons(stripped);
    }

    /** Hides a part of a text wherever the whole of it occurs. */
    void add(String text, Span hidden) {
        needles.merge(text, hidden, Span::with);
    }

    void add(String text) {
        if (isTelling(text)) {
            add(text, new Span(0, text.length()));
        } else {
            shortWords.add(text);
        }
    }

    /** The characters of the text that spell a secret. */
    BitSet in(String text) {
        BitSet covered = new BitSet();
        needles.forEach((needle, hidden) -> {
            for (int at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) {
                covered.set(at + hidden.start(), at + hidden.end());
            }
        });
        for (String word : shortWords) {
            for (int at = wordAt(text, word, 0); at >= 0; at = wordAt(text, word, at + 1)) {
                covered.set(at, at + word.length());
            }
        }
        if (!skeletons.isEmpty() && text.length() >= SHORTEST_SKELETON) {
            coverSkeletons(text, new BitSet(), covered);
            BitSet escapes = escapesIn(text);
            if (!escapes.isEmpty()) {
                coverSkeletons(text, escapes, covered);
            }
        }
        return covered;
    }

    /** Whether a secret is in a value: anywhere, or if it is short, as a word. */
    static boolean occurs(String secret, String value) {
        String stripped = secret.strip();
        return !stripped.isEmpty()
                && (isTelling(stripped) ? value.contains(stripped) : wordAt(value, stripped, 0) >= 0);
    }

    static boolean isTelling(String text) {
        return text.length() >= SHORTEST_PIECE;
    }

    /** The text with each covered stretch replaced. */
    static String replace(String text, BitSet covered, UnaryOperator<String> replacement) {
        if (covered.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        int clear = 0;
        for (int start = covered.nextSetBit(0); start >= 0; start = covered.nextSetBit(clear)) {
            masked.append(text, clear, start);
            clear = covered.nextClearBit(start);
            masked.append(replacement.apply(text.substring(start, clear)));
        }
        return masked.append(text, clear, text.length()).toString();
    }

    private static int wordAt(String text, String word, int from) {
        for (int at = text.indexOf(word, from); at >= 0; at = text.indexOf(word, at + 1)) {
            if (new Span(at, at + word.length())
                            .widened(text, Character::isLetterOrDigit)
                            .length()
                    == word.length()) {
                return at;
            }
        }
        return -1;
    }

    private void addEncodings(String secret) {
        add(secret);
        add(unquoted(Json.write(secret)));
        add(unquoted(Json.write(secret, Json.Option.RAW)));
        add(secret.replace("'", "''"));
        add(URLEncoder.encode(secret, UTF_8).replace("%7E", "~").replace("*", "%2A"));
        byte[] bytes = secret.getBytes(UTF_8);
        for (Base64.Encoder encoder : List.of(Base64.getEncoder(), Base64.getUrlEncoder())) {
            add(encoder.encodeToString(bytes));
            IntStream.range(0, 3)
                    .mapToObj(offset -> encodedWithin(encoder, bytes, offset))
                    .filter(Spellings::isTelling)
                    .forEach(this::add);
        }
    }

    /** The characters that the secret alone decides when it starts this many bytes into a longer encoded text. */
    private static String encodedWithin(Base64.Encoder encoder, byte[] secret, int offset) {
        byte[] shifted = new byte[offset + secret.length];
        System.arraycopy(secret, 0, shifted, offset, secret.length);
        int first = (offset * 8 + 5) / 6;
        return encoder.encodeToString(shifted).substring(first, Math.max(first, shifted.length * 8 / 6));
    }

    private static String unquoted(String json) {
        return json.substring(1, json.length() - 1);
    }

    /** Twice, as a secret may itself hold what looks like an escape. */
    private void addSkeletons(String secret) {
        Stream.of(new BitSet(), escapesIn(secret))
                .map(skipped -> skeleton(secret, skipped, new int[secret.length()]))
                .filter(skeleton -> skeleton.length() >= SHORTEST_SKELETON)
                .forEach(skeletons::add);
    }

    private void coverSkeletons(String text, BitSet skipped, BitSet covered) {
        int[] positions = new int[text.length()];
        String letters = skeleton(text, skipped, positions);
        for (String skeleton : skeletons) {
            for (int at = letters.indexOf(skeleton); at >= 0; at = letters.indexOf(skeleton, at + 1)) {
                coverLines(text, positions[at], positions[at + skeleton.length() - 1] + 1, covered);
            }
        }
    }

    /** Line breaks and indentation stay, so that the text keeps its shape. */
    private static void coverLines(String text, int from, int to, BitSet covered) {
        boolean indenting = false;
        for (int at = from; at < to; at++) {
            indenting = text.charAt(at) == '\n' || (indenting && text.charAt(at) == ' ');
            if (!indenting) {
                covered.set(at);
            }
        }
    }

    private static BitSet escapesIn(String text) {
        BitSet escapes = new BitSet();
        for (Matcher escape = ESCAPE.matcher(text); escape.find(); ) {
            escapes.set(escape.start(), escape.end());
        }
        return escapes;
    }

    /** The ASCII letters and digits in lower case. Where each came from is put into {@code positions}. */
    private static String skeleton(String text, BitSet skipped, int[] positions) {
        StringBuilder letters = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c < 128 && Character.isLetterOrDigit(c) && !skipped.get(at)) {
                positions[letters.length()] = at;
                letters.append(Character.toLowerCase(c));
            }
        }
        return letters.toString();
    }
}
