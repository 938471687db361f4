package io.jenkins.plugins.berth.engine.template;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small expressions of a known type for {@link TemplateGenerator}, awkward ones above all. */
final class Atoms {
    private static final List<String> STRING_PIECES = words(
            "a b ab A XML Http foo 1 20 0 _ - . / .. , : = \\x20 \\x20 \\n \\t \\\" ' \\\\ < & % $ # \u00e9 \u00df \u4e16 \ud83d\ude00 true");
    private static final List<String> NUMBERS = words(
            "0 1 2 -3 7 1.5 -2.5 0.1 1e3 1e6 1e21 1e-5 0x1F 0o17 017 0b11 1_000"
                    + " 'a' 3000000000 123456789.125 $.n $.z $.f $.big \"12\" \"0x10\" \"1.0\" \"1.5\" \"08\" \"1_0\" \"x\" \"-7\"");
    private static final List<String> REGEX_PIECES = words(
            "a b . \\d+ \\w* [a-z]+ [^a] (a|b) (?P<n>\\w) (\\d)? ^ $ \\b \\s x* a{1,2} (?i)x [[:upper:]] | \\pL \\. .*?");
    private static final List<String> LAYOUT_PIECES =
            words("2006 06 01 1 Jan January 02 2 _2 002 __2 Mon Monday 15 03 3"
                    + " 04 4 05 5 PM pm .000 .999 ,999999 MST Z07:00 -0700 -07 Z0700 -07:00:00 T _2006 Janet");

    private final Random random;

    Atoms(Random random) {
        this.random = random;
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    String oneOf(String... choices) {
        return oneOf(List.of(choices));
    }

    String oneOf(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String some(int most, String separator, Supplier<String> piece) {
        return Stream.generate(piece).limit(random.nextInt(most + 1)).collect(Collectors.joining(separator));
    }

    private String text(int most, String pieces) {
        return '"' + some(most, "", () -> oneOf(words(pieces))) + '"';
    }

    String string() {
        return random.nextInt(5) == 0
                ? oneOf("$.s", "$.e", "$.u", "\"a\"", "\"b\"", "\"c\"", "`raw\\n`")
                : '"' + some(random.nextBoolean() ? 2 : 12, "", () -> oneOf(STRING_PIECES)) + '"';
    }

    String number() {
        return random.nextInt(6) == 0 ? "(int64 " + smallInteger() + ")" : oneOf(NUMBERS);
    }

    String smallInteger() {
        return Integer.toString(random.nextInt(14) - 2);
    }

    private String scalar() {
        return oneOf(string(), number(), oneOf("true", "false", "nil", "1", "\"a\"", "\"\""));
    }

    String list() {
        return random.nextBoolean()
                ? "(list " + some(4, " ", this::scalar) + ")"
                : oneOf(
                        "$.l",
                        "$.el",
                        "$.ls",
                        "(until 3)",
                        "(splitList \",\" \"b,a,,b\")",
                        "(rest $.el)",
                        "(chunk 2 $.l)");
    }

    String map() {
        return random.nextBoolean() ? dict(2) : oneOf("$.m", "$.o", "$.em", "$.m.c", "$.o.c");
    }

    private String dict(int depth) {
        Supplier<String> value =
                () -> depth > 0 && random.nextInt(3) == 0 ? dict(depth - 1) : oneOf(scalar(), scalar(), list());
        return "(dict " + some(4, " ", () -> oneOf("\"a\" ", "\"b\" ", "\"c\" ") + value.get()) + ")";
    }

    String time() {
        return "(toDate \"2006-01-02T15:04:05Z07:00\" \"%d-%02d-%02dT%02d:07:09%s%s\")"
                .formatted(
                        1980 + random.nextInt(50),
                        1 + random.nextInt(12),
                        1 + random.nextInt(28),
                        random.nextInt(24),
                        oneOf("", ".25", ".000123456"),
                        oneOf("Z", "+02:00", "-05:30", "+00:00"));
    }

    private String layout() {
        return '"' + some(5, oneOf(" ", "-", ":"), () -> oneOf(LAYOUT_PIECES)) + '"';
    }

    private String version(String... segments) {
        return oneOf("", "", "v")
                + oneOf(segments)
                + some(2, "", () -> "." + oneOf(segments))
                + oneOf("", "", "", "", "-0", "-rc.1", "-rc.a", "+b1", "-gke.10+x");
    }

    private String constraint() {
        Supplier<String> bound = () -> oneOf("", "=", "!=", ">", "<", ">=", ">= ", "<=", "=<", "~", "~>", "^")
                + version("0", "0", "1", "1", "2", "x", "*");
        return '"'
                + oneOf(bound.get(), bound.get(), version("0", "1") + " - " + version("1", "2", "x"))
                + oneOf("", "", oneOf(", ", " ", " || ", ",", "||") + bound.get())
                + '"';
    }

    private List<String> printf() {
        Supplier<String> directive = () -> "%" + some(2, "", () -> oneOf("+", "-", "#", " ", "0"))
                + oneOf("", "", "", "3", "9", "[1]", "[2]", "*") + oneOf("", "", "", ".0", ".2", ".9", ".")
                + oneOf(words("v v v s s d d q x X f f e g G t T c U b o O % z"));
        Supplier<String> operand = () -> oneOf(scalar(), scalar(), number(), list(), map());
        return List.of(
                '"' + directive.get() + some(1, "", () -> "|" + directive.get()) + '"',
                operand.get(),
                oneOf(scalar(), "1"));
    }

    /** Arguments that get past a function's own syntax; none if any value of the right type does. */
    List<String> fittingArguments(String function) {
        String regex = '`' + some(3, "", () -> oneOf(REGEX_PIECES)) + '`';
        String zone = oneOf("\"UTC\"", "\"Local\"", "\"Nowhere\"");
        String duration = text(3, "1h 30m 1.5s 10ms 7us 400h 9000h 5 - 1ns");
        String instant = oneOf(time(), "0", "1700000000", "(int64 86399)");
        String name = function.replaceFirst("^must_?", "").replace("_", "").toLowerCase(Locale.ROOT);
        return switch (name) {
            case "printf" -> printf();
            case "regexmatch", "regexfind" -> List.of(regex, string());
            case "regexfindall", "regexsplit" -> List.of(regex, string(), oneOf("-1", "-1", "0", "1", "2"));
            case "regexreplaceall", "regexreplaceallliteral" ->
                List.of(regex, string(), text(3, "$1 ${1} $0 $n ${n} $$ $ x - ${ $2"));
            case "semver" -> List.of('"' + version("0", "1", "02", "10") + '"');
            case "semvercompare" -> List.of(constraint(), '"' + version("0", "1", "2") + '"');
            case "date" -> List.of(layout(), instant);
            case "dateinzone" -> List.of(layout(), instant, zone);
            case "htmldate" -> List.of(instant);
            case "htmldateinzone" -> List.of(instant, zone);
            case "datemodify" -> List.of(duration, time());
            case "durationround" -> List.of(duration);
            case "todate" -> {
                String layout = layout();
                yield List.of(layout, "(" + time() + ".Format " + oneOf(layout, layout, layout, layout()) + ")");
            }
            case "b64dec" -> List.of(oneOf("(b64enc " + string() + ")", text(5, "YQ YWI YWJj = == \\n ! /w")));
            case "b32dec" -> List.of(oneOf("(b32enc " + string() + ")", text(4, "ME MFRA MFRGG = === ==== a")));
            case "urlparse" -> List.of(url());
            case "urljoin" -> List.of("(urlParse " + url() + ")");
            case "fromyaml", "fromjson" -> List.of("(toJson " + oneOf(map(), "1", "$.l", "nil", "$.s") + ")");
            case "fromyamlarray", "fromjsonarray" -> List.of("(toJson " + oneOf(list(), "true", "$.m", "nil") + ")");
            case "fromtoml" -> List.of("(toToml $.o)");
            case "totoml" -> List.of(oneOf("$.o", "$.m", "$.em"));
            case "dig" -> List.of(oneOf("\"c\"", "\"a\"", "\"h\""), oneOf("\"g\"", "\"b\""), scalar(), map());
            // No map may come to contain itself: printing one overflows Helm's stack.
            case "set" -> List.of(map(), string(), scalar());
            case "merge", "mergeoverwrite" ->
                List.of(oneOf(dict(2), "$.m", "$.o"), oneOf(dict(2), "$.o", "$.m"), dict(2));
            case "index" -> List.of(oneOf(list(), map(), "$.s"), oneOf("0", "1", "\"a\"", "\"c\"", "$.z"));
            case "slice" -> List.of(list(), oneOf("0", "1", "$.z"), oneOf("0", "1"));
            case "chunk" -> List.of(oneOf("1", "2", "3", "0", "-1"), list());
            default -> List.of();
        };
    }

    private String url() {
        return '"'
                + oneOf("http://", "HTTPS://", "mongodb://", "", "//", "mailto:")
                + oneOf("", "", "u@", "u:p%40!@")
                + oneOf("h", "h.example:80", "[::1]:9", "h:", "", "a:1,b:2", "h:x")
                + some(3, "", () -> oneOf("/", "/a b", "/%2F", "/\u00e9", "?", "?q=1 2", "#", "#f%20", "%z"))
                + '"';
    }
}
