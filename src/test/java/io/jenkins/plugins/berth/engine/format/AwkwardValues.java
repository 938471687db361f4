package io.jenkins.plugins.berth.engine.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded strings, numbers and structures from the corners of YAML. */
final class AwkwardValues {
    private static final List<String> WORDS = List.of(
            "",
            "yes",
            "No",
            "y",
            "N",
            "on",
            "OFF",
            "null",
            "~",
            "true",
            "TRUE",
            "tRue",
            ".inf",
            "-.Inf",
            ".nan",
            "<<",
            "=",
            "0",
            "1",
            "-1",
            "+1",
            "007",
            "08",
            "0o17",
            "0x1F",
            "0X_f",
            "0b101",
            "-0b1",
            "1_000",
            "_1",
            "1e3",
            "1E+3",
            "1e",
            "1.",
            ".5",
            "._5",
            ".5_0",
            "1.10",
            "1.2.3",
            "1e999",
            "-0",
            "-0.0",
            "9223372036854775808",
            "18446744073709551616",
            "0xFFFFFFFFFFFFFFFF",
            "12:30",
            "1:60",
            "190:20:30.15",
            "2001-12-14",
            "2001-2-30",
            "2001-12-14T21:59:43Z",
            "2001-12-14t1:2:3.5-05:00",
            "2001-12-14 21:59:43",
            "2001-12-14T21:59:43",
            "a",
            "b",
            "Z",
            "a1",
            "a10",
            "a2",
            "a02",
            "1a",
            "word",
            "http://x/y",
            "é",
            "日本語",
            "---",
            "...");
    private static final List<String> MARKS = List.of(
            " ",
            " ",
            " ",
            "  ",
            "\n",
            "\n",
            "\n\n",
            "\r\n",
            "\t",
            ":",
            ": ",
            " #",
            "#",
            "-",
            "- ",
            "?",
            "? ",
            "'",
            "\"",
            "\\",
            ",",
            "[",
            "]",
            "{",
            "}",
            "&",
            "*",
            "!",
            "|",
            ">",
            "<",
            "%",
            "@",
            "`",
            "_",
            ".",
            "/",
            "\u0001",
            "\u001B",
            "\b",
            "\u00A0",
            "\u2028",
            "\uFEFF",
            "\uD83D\uDE00");
    private static final double[] NUMBERS = {
        0,
        -0.0,
        1,
        0.1,
        1e-4,
        1e-5,
        1e-6,
        1e-7,
        999_999,
        1e6,
        1_234_567.5,
        1e15,
        0x1p53,
        0x1p63,
        -0x1p63,
        0x1p64,
        1e19,
        1e20,
        1e21,
        Double.parseDouble("2e23"),
        Double.MIN_VALUE,
        Double.MAX_VALUE
    };

    private final Random random;

    AwkwardValues(long seed) {
        random = new Random(seed);
    }

    static List<String> words() {
        return WORDS;
    }

    Object value(int depth) {
        return switch (random.nextInt(depth == 0 ? 5 : 8)) {
            case 0, 1, 2 -> string();
            case 3 -> number();
            case 4 -> random.nextInt(3) == 0 ? null : random.nextBoolean();
            case 5 ->
                Stream.generate(() -> value(depth - 1)).limit(random.nextInt(4)).toList();
            default -> map(depth);
        };
    }

    /** At most two keys of one map hold digits: Helm's order of three such keys can differ from run to run. */
    Map<String, Object> map(int depth) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int left = random.nextInt(5); left > 0; left--) {
            map.put(left > 2 ? string().replaceAll("\\d", "x") : string(), value(depth - 1));
        }
        return map;
    }

    double number() {
        return switch (random.nextInt(3)) {
            case 0 -> NUMBERS[random.nextInt(NUMBERS.length)];
            case 1 -> random.nextInt(10_000) * Math.pow(10, random.nextInt(36) - 12);
            default -> random.nextGaussian() * Math.pow(10, random.nextInt(50) - 25);
        };
    }

    private String string() {
        boolean sentence = random.nextInt(5) == 0;
        StringBuilder text = new StringBuilder();
        for (int left = 1 + random.nextInt(sentence ? 70 : 3); left > 0; left--) {
            List<String> pieces = random.nextInt(sentence ? 30 : 3) == 0 ? MARKS : WORDS;
            text.append(sentence && !text.isEmpty() && random.nextBoolean() ? " " : "");
            text.append(pieces.get(random.nextInt(pieces.size())));
        }
        return text.toString();
    }
}
