package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Face;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.template.GoValues;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The grammar of {@code --set} and its relatives. Errors name keys only: the rest may be a secret. */
final class SetParser {
    private static final int MAX_INDEX = 65_536;
    static final int MAX_KEYS = 31;
    private static final int MAX_STEPS = 100;
    private static final int END = -1;

    private static final Remedy KEEP_COMMA =
            Remedy.of("write a comma inside a value as \\, or use {}", UserOption.SET_LITERAL);

    private final SetFlag flag;
    private final Face face;
    private final String text;
    private final ValueFiles files;
    private final List<Assignment> assignments = new ArrayList<>();
    private final List<String> warnings;
    private int position;
    private int stoppedAt;
    private boolean cut;

    private SetParser(SetFlag flag, Face face, String text, ValueFiles files, List<String> warnings) {
        this.warnings = warnings;
        this.flag = flag;
        this.face = face;
        this.text = text;
        this.files = files;
    }

    static List<Assignment> parse(SetFlag flag, Face face, String text, ValueFiles files, List<String> warnings) {
        SetParser parser = new SetParser(flag, face, text, files, warnings);
        while (parser.position < text.length()) {
            parser.assignment();
        }
        return parser.assignments;
    }

    private void assignment() {
        List<Object> steps = path();
        warnIfCut(steps);
        boolean bare = position == text.length() && flag != SetFlag.JSON && flag != SetFlag.LITERAL;
        Object value = bare ? "" : value(steps);
        if (!steps.get(0).equals("")) {
            assignments.add(new Assignment(
                    flag.nameIn(face), steps, value, !bare || steps.get(steps.size() - 1) instanceof Integer));
        }
    }

    /** The keys of a path that is given without a value. */
    static List<Object> steps(String path) {
        SetParser parser = new SetParser(SetFlag.STRING, Face.TERMINAL, path + "=", ValueFiles.NONE, new ArrayList<>());
        try {
            List<Object> steps = parser.path();
            if (parser.position == parser.text.length() && !steps.get(0).equals("")) {
                return steps;
            }
        } catch (BerthException inTermsOfAFlag) {
            throw notAPath(path);
        }
        throw notAPath(path);
    }

    /** Whoever confuses the option with one that sets a value has typed the secret after the {@code =}. */
    private static BerthException notAPath(String path) {
        return new BerthException("\"" + path.replaceFirst("(?s)=.*", "=...")
                + "\" is not the path of a value, such as database.password");
    }

    /** {@code opts=-Da=1,-Db=2} sets a key "-Db". The first cut is reported, as what follows it may be a secret. */
    private void warnIfCut(List<Object> next) {
        if (assignments.isEmpty() || cut || (flag != SetFlag.TYPED && flag != SetFlag.STRING)) {
            return;
        }
        Assignment previous = assignments.get(assignments.size() - 1);
        if (previous.value() instanceof String value
                && (holdsPair(value) || !isLikelyKey(next.get(0).toString()))) {
            cut = true;
            warnings.add(flag.nameIn(face) + ": the value of \"" + Assignment.spell(previous.steps())
                    + "\" ends at a comma, as in Helm, and what follows sets another key; "
                    + KEEP_COMMA.wordedFor(face));
        }
    }

    /** Base 64 ends in equals signs too. */
    private static boolean holdsPair(String value) {
        int equals = value.indexOf('=');
        return equals >= 0 && !"==".startsWith(value.substring(equals));
    }

    private static boolean isLikelyKey(String key) {
        for (int i = 0; i < key.length(); i++) {
            if (" :?&;@".indexOf(key.charAt(i)) >= 0) {
                return false;
            }
        }
        return !key.startsWith("-");
    }

    private List<Object> path() {
        List<Object> steps = new ArrayList<>();
        int keys = 0;
        do {
            steps.add(until(flag == SetFlag.LITERAL ? "=[." : "=[.,"));
            while (stoppedAt == '[' && steps.size() <= MAX_STEPS) {
                steps.add(index(steps));
                if (!until("=[.").isEmpty()) {
                    throw error(steps, "has text after a list index");
                }
            }
            if (++keys > MAX_KEYS || steps.size() > MAX_STEPS) {
                throw error(steps.subList(0, 1), "is nested deeper than the limit of " + (MAX_KEYS - 1) + " levels");
            }
        } while (stoppedAt == '.');
        if (stoppedAt != '=') {
            throw error(steps, "has no value");
        }
        if (steps.lastIndexOf("") > 0) {
            throw error(steps, "has an empty part");
        }
        return steps;
    }

    private int index(List<Object> steps) {
        Long index = integer(until("]"));
        if (stoppedAt == END || index == null || index < 0 || index > MAX_INDEX) {
            throw error(steps, "needs a list index from 0 to " + MAX_INDEX + " between [ and ]");
        }
        return index.intValue();
    }

    private @Nullable Object value(List<Object> steps) {
        if (flag == SetFlag.LITERAL) {
            return until("");
        }
        if (flag == SetFlag.JSON) {
            String json = untilEndOfJson();
            return json.isBlank() ? null : Json.readValue(json, flag.nameIn(face) + " " + Assignment.spell(steps));
        }
        if (!skip('{')) {
            return scalar(until(","));
        }
        List<@Nullable Object> items = new ArrayList<>();
        do {
            String item = until(",}");
            if (stoppedAt == END) {
                throw error(steps, "has a list that does not end with }");
            }
            items.add(scalar(item));
        } while (stoppedAt == ',');
        skip(',');
        return items;
    }

    private @Nullable Object scalar(String word) {
        if (flag != SetFlag.TYPED) {
            return flag == SetFlag.FILE ? GoValues.string(files.read(word)) : word;
        }
        if (word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false")) {
            return Boolean.valueOf(word);
        }
        if (word.equalsIgnoreCase("null")) {
            return null;
        }
        Long number = word.length() > 1 && word.charAt(0) == '0' ? null : integer(word);
        return number == null ? word : number;
    }

    private static @Nullable Long integer(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (word.charAt(i) > '9') {
                return null;
            }
        }
        try {
            return Long.valueOf(word);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /** Reads up to and over one of the stop characters. A backslash takes the next character as it is. */
    private String until(String stops) {
        StringBuilder word = new StringBuilder();
        while (position < text.length()) {
            char c = text.charAt(position++);
            if (stops.indexOf(c) >= 0) {
                stoppedAt = c;
                return word.toString();
            }
            if (c != '\\' || flag == SetFlag.LITERAL) {
                word.append(c);
            } else if (position < text.length()) {
                word.append(text.charAt(position++));
            }
        }
        stoppedAt = END;
        return word.toString();
    }

    private String untilEndOfJson() {
        int start = position;
        int depth = 0;
        boolean quoted = false;
        while (position < text.length()) {
            char c = text.charAt(position++);
            if (c == '\\') {
                position++;
            } else if (c == '"') {
                quoted = !quoted;
            } else if (!quoted && c == ',' && depth == 0) {
                return text.substring(start, position - 1);
            } else if (!quoted) {
                depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
            }
        }
        return text.substring(start);
    }

    private boolean skip(char c) {
        boolean found = position < text.length() && text.charAt(position) == c;
        position += found ? 1 : 0;
        return found;
    }

    /** After a comma, what looks like a key is often the rest of a password, so it is not shown. */
    private BerthException error(List<Object> steps, String problem) {
        if (assignments.isEmpty()) {
            return new BerthException(flag.nameIn(face) + ": key \"" + Assignment.spell(steps) + "\" " + problem);
        }
        String previous =
                Assignment.spell(assignments.get(assignments.size() - 1).steps());
        return new BerthException(
                Failure.of(Failure.Reason.OTHER, flag.nameIn(face) + ": the key after \"" + previous + "\" " + problem)
                        .remediedBy(KEEP_COMMA));
    }
}
