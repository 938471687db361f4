package io.jenkins.plugins.berth.engine.template.internal.value.text;

import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Go's string literals: writing them, as {@code %q} does, and reading them. */
public final class Quoting {
    private static final String CONTROLS = "\007\b\f\n\r\t\013";
    private static final String CONTROL_LETTERS = "abfnrtv";

    private Quoting() {}

    public static String quote(String text) {
        return quote(text, '"', Character.MAX_CODE_POINT);
    }

    /** Escapes what is not printable and everything above {@code highest}. */
    static String quote(String text, char quote, int highest) {
        StringBuilder out = new StringBuilder(text.length() + 2).append(quote);
        int pending = 0;
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            int next = i + Character.charCount(c);
            if (c == quote || c == '\\' || c > highest || !isPrintable(c)) {
                escape(out.append(text, pending, i).append('\\'), c);
                pending = next;
            }
            i = next;
        }
        return (pending == 0 ? out.append(text) : out.append(text, pending, text.length()))
                .append(quote)
                .toString();
    }

    private static void escape(StringBuilder out, int c) {
        if (c == '"' || c == '\'' || c == '\\') {
            out.append((char) c);
        } else if (CONTROLS.indexOf(c) >= 0) {
            out.append(CONTROL_LETTERS.charAt(CONTROLS.indexOf(c)));
        } else if (c < 0x80 || ByteStrings.isRawByte(c)) {
            out.append('x').append(HexFormat.of().toHexDigits((byte) c));
        } else if (c < 0x10000) {
            out.append('u').append(HexFormat.of().toHexDigits((char) c));
        } else {
            out.append('U').append(HexFormat.of().toHexDigits(c));
        }
    }

    public static boolean isPrintable(int c) {
        if (c < 0x80) {
            return c >= ' ' && c != 0x7f;
        }
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.SPACE_SEPARATOR,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            // Go knows a later Unicode than Java 17, and the newcomers that people type are emoji.
            case Character.UNASSIGNED -> c >= 0x1F6DC && c <= 0x1FAF8;
            default -> true;
        };
    }

    static boolean canBackquote(String text) {
        return text.codePoints()
                .noneMatch(c ->
                        (c < ' ' && c != '\t') || c == '`' || c == 0x7f || c == 0xFEFF || ByteStrings.isRawByte(c));
    }

    /** As {@code %#U}: {@code U+003D '='}. */
    public static String describeRune(int c) {
        return String.format(Locale.ROOT, "U+%04X", c) + (isPrintable(c) ? " '" + Character.toString(c) + "'" : "");
    }

    /** The value of a literal given with its quotes; null if an escape is malformed. */
    public static @Nullable String unquote(String text, int start, int end) {
        char quote = text.charAt(start);
        String body = text.substring(start + 1, end - 1);
        if (quote == '`') {
            return body.replace("\r", "");
        }
        if (body.indexOf('\\') < 0) {
            return body;
        }
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < body.length(); ) {
            char c = body.charAt(i++);
            if (c != '\\') {
                out.append(c);
            } else if ((i = unescape(body, i, quote, out)) < 0) {
                return null;
            }
        }
        return ByteStrings.rejoin(out.toString());
    }

    private static int unescape(String body, int position, char quote, StringBuilder out) {
        char kind = body.charAt(position);
        int control = CONTROL_LETTERS.indexOf(kind);
        if (control >= 0 || kind == quote || kind == '\\') {
            out.append(control >= 0 ? CONTROLS.charAt(control) : kind);
            return position + 1;
        }
        int hex = "xuU".indexOf(kind);
        int first = hex < 0 ? position : position + 1;
        int end = first + (hex < 0 ? 3 : 2 << hex);
        int radix = hex < 0 ? 8 : 16;
        Long value = end <= body.length() && NumberText.isDigit(body.charAt(first), radix)
                ? NumberText.parseInteger(body.substring(first, end), radix)
                : null;
        if (value == null || (hex <= 0 ? value > 0xff : !ByteStrings.isRune(value))) {
            return -1;
        }
        out.appendCodePoint(hex <= 0 ? ByteStrings.ofByte(value.intValue()) : value.intValue());
        return end;
    }
}
