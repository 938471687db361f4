package io.jenkins.plugins.berth.engine.inventory;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Types an INI value as Ansible does: as the Python literal it spells, or else as the text itself. */
final class PythonLiteral {
    private static final String DIGITS = "\\d(?:_?\\d)*+";
    private static final Pattern INTEGER = Pattern.compile(
            "(?i)(?:0x(?:_?\\p{XDigit})++|0o(?:_?[0-7])++|0b(?:_?[01])++|0(?:_?0)*+|[1-9](?:_?\\d)*+)(?![\\w.])");
    private static final Pattern DECIMAL =
            Pattern.compile("(?i)(?:(?:D\\.(?:D)?|\\.D)(?:e[-+]?D)?|De[-+]?D)(?![\\w.])".replace("D", DIGITS));
    private static final Pattern CONSTANT = Pattern.compile("(?:True|False|None)(?!\\w)");
    private static final Pattern QUOTE = Pattern.compile("(?i)(rb|br|[rub]|)('''|\"\"\"|'|\")");
    private static final Pattern CODE =
            Pattern.compile("[0-7]{1,3}|x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00(?:0\\p{XDigit}|10)\\p{XDigit}{4}");
    private static final Object INVALID = new Object();
    private static final int LONGEST_NUMBER = 4300;

    private final String text;
    private int at;

    private PythonLiteral(String text) {
        this.text = text;
    }

    static @Nullable Object typed(String text) {
        PythonLiteral literal = new PythonLiteral(text);
        Object value = literal.tupleOrValue(0);
        return !INVALID.equals(value) && literal.atEnd() ? value : text;
    }

    private boolean atEnd() {
        skipSpace();
        return at == text.length() || text.charAt(at) == '#';
    }

    private @Nullable Object tupleOrValue(int depth) {
        Object first = value(depth);
        if (INVALID.equals(first) || !take(',')) {
            return first;
        }
        return items(Collections.singletonList(first), depth);
    }

    private Object items(List<Object> first, int depth) {
        List<Object> items = new ArrayList<>(first);
        while (!atEnd() && ")]}".indexOf(text.charAt(at)) < 0) {
            Object item = value(depth);
            if (INVALID.equals(item)) {
                return INVALID;
            }
            items.add(item);
            if (!take(',')) {
                break;
            }
        }
        return Collections.unmodifiableList(items);
    }

    private @Nullable Object value(int depth) {
        if (atEnd() || depth > Limits.DEPTH) {
            return INVALID;
        }
        if (take('[')) {
            return closedBy(']', items(List.of(), depth + 1));
        }
        if (take('(')) {
            return take(')') ? List.of() : closedBy(')', tupleOrValue(depth + 1));
        }
        if (take('{')) {
            return closedBy('}', dictionary(depth + 1));
        }
        Matcher constant = match(CONSTANT);
        if (constant != null) {
            return constant.group().equals("None") ? null : constant.group().equals("True");
        }
        Matcher quote = match(QUOTE);
        return quote == null ? number() : strings(quote);
    }

    private Object dictionary(int depth) {
        Map<Object, Object> map = new LinkedHashMap<>();
        while (!atEnd() && text.charAt(at) != '}') {
            Object key = Objects.requireNonNullElse(value(depth), "null");
            if (!(key instanceof String || key instanceof Number || key instanceof Boolean) || !take(':')) {
                return INVALID;
            }
            Object value = value(depth);
            if (INVALID.equals(value)) {
                return INVALID;
            }
            map.put(key, value);
            if (!take(',')) {
                break;
            }
        }
        return Collections.unmodifiableMap(map);
    }

    private Object number() {
        boolean negative = !take('+') && take('-');
        skipSpace();
        Matcher decimal = match(DECIMAL);
        if (decimal != null) {
            return (negative ? -1 : 1) * Double.parseDouble(decimal.group().replace("_", ""));
        }
        Matcher integer = match(INTEGER);
        if (integer == null || integer.group().length() > LONGEST_NUMBER) {
            return INVALID;
        }
        String digits = integer.group().replace("_", "").toLowerCase(Locale.ROOT);
        int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0o") ? 8 : digits.startsWith("0b") ? 2 : 10;
        BigInteger number = new BigInteger(radix == 10 ? digits : digits.substring(2), radix);
        return YamlScalars.narrowed(negative ? number.negate() : number);
    }

    /** Python joins strings that stand side by side. */
    private Object strings(Matcher first) {
        StringBuilder joined = new StringBuilder();
        for (Matcher open = first; open != null; open = atEnd() ? null : match(QUOTE)) {
            boolean raw = open.group(1).toLowerCase(Locale.ROOT).contains("r");
            String quote = open.group(2);
            while (!text.startsWith(quote, at)) {
                if (at >= text.length() - 1) {
                    return INVALID;
                }
                char c = text.charAt(at++);
                if (c != '\\') {
                    joined.append(c);
                } else if (raw) {
                    joined.append(c).append(text.charAt(at++));
                } else if (!escape(joined)) {
                    return INVALID;
                }
            }
            at += quote.length();
        }
        return joined.toString();
    }

    private boolean escape(StringBuilder into) {
        Matcher code = match(CODE);
        if (code != null) {
            String digits = code.group();
            boolean octal = Character.isDigit(digits.charAt(0));
            into.appendCodePoint(octal ? Integer.parseInt(digits, 8) : Integer.parseInt(digits.substring(1), 16));
            return true;
        }
        char c = text.charAt(at++);
        int known = "\\'\"abfnrtv".indexOf(c);
        into.append(known < 0 ? "\\" + c : "\\'\"\007\b\f\n\r\t\013".substring(known, known + 1));
        return "xuUN".indexOf(c) < 0;
    }

    private @Nullable Object closedBy(char bracket, @Nullable Object value) {
        return take(bracket) ? value : INVALID;
    }

    private boolean take(char c) {
        boolean found = !atEnd() && text.charAt(at) == c;
        at += found ? 1 : 0;
        return found;
    }

    private @Nullable Matcher match(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private void skipSpace() {
        while (at < text.length() && (text.charAt(at) == ' ' || text.charAt(at) == '\t')) {
            at++;
        }
    }
}
