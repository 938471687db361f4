package io.jenkins.plugins.berth.engine.format;

import java.util.HexFormat;

/** Writes strings in their style, and keeps the column so that long ones fold where Helm folds them. */
final class YamlLines {
    private static final String ESCAPED = "\0\u0007\b\t\n\u000B\f\r\u001B\"\\\u0085\u00A0\u2028\u2029";
    private static final String ESCAPES = "0abtnvfre\"\\N_LP";

    private final StringBuilder out;
    private final YamlDialect dialect;
    private int lineStart;

    YamlLines(StringBuilder out, YamlDialect dialect) {
        this.dialect = dialect;
        this.out = out;
    }

    /** Ends the current line, unless it is empty, and indents the next. */
    void start(int indent) {
        if (column() > 0) {
            lineBreak('\n');
        }
        for (int i = 0; i < indent; i++) {
            out.append(' ');
        }
    }

    void key(String text) {
        flow(text, YamlStyle.of(text, dialect), 0, Integer.MAX_VALUE);
    }

    void string(String text, int indent) {
        YamlStyle style = YamlStyle.of(text, dialect);
        if (style == YamlStyle.LITERAL) {
            literal(text, indent);
        } else {
            flow(text, style, indent, dialect.width());
        }
    }

    private void flow(String text, YamlStyle style, int indent, int width) {
        if (style == YamlStyle.DOUBLE_QUOTED) {
            out.append('"');
            escaped(text, indent, width);
            out.append('"');
        } else if (style == YamlStyle.SINGLE_QUOTED) {
            out.append('\'');
            folded(text.replace("'", "''"), indent, width);
            out.append('\'');
        } else if (column() + text.length() <= width || text.indexOf(' ') < 0) {
            out.append(text);
        } else {
            folded(text, indent, width);
        }
    }

    private void folded(String text, int indent, int width) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (foldsAt(text, i, width) && text.charAt(i + 1) != ' ') {
                start(indent);
            } else if (YamlText.isLineBreak(c)) {
                lineBreak(c);
            } else {
                if (i > 0 && column() == 0) {
                    start(indent);
                }
                out.append(c);
            }
        }
    }

    private void escaped(String text, int indent, int width) {
        // Helm's library looks for a byte order mark only at the start, and then escapes every character.
        boolean everything = text.startsWith("\uFEFF");
        int i = 0;
        while (i < text.length()) {
            int c = text.codePointAt(i);
            if (everything || c == '"' || c == '\\' || !YamlStyle.isPrintable(c) || YamlText.isLineBreak(c)) {
                escape(c);
            } else if (foldsAt(text, i, width)) {
                start(indent);
                out.append(text.charAt(i + 1) == ' ' ? "\\" : "");
            } else {
                out.append((char) c);
            }
            i += Character.charCount(c);
        }
    }

    private void escape(int c) {
        int known = ESCAPED.indexOf(c);
        out.append('\\');
        if (known >= 0) {
            out.append(ESCAPES.charAt(known));
        } else {
            int digits = c <= 0xFF ? 2 : c <= 0xFFFF ? 4 : 8;
            out.append(digits == 2 ? 'x' : digits == 4 ? 'u' : 'U')
                    .append(HexFormat.of().withUpperCase().toHexDigits(c, digits));
        }
    }

    private boolean foldsAt(String text, int i, int width) {
        return text.charAt(i) == ' ' && column() > width && i > 0 && i < text.length() - 1 && text.charAt(i - 1) != ' ';
    }

    private void literal(String text, int indent) {
        int last = text.length() - 1;
        out.append(YamlText.isLineBreak(text.charAt(0)) || text.charAt(0) == ' ' ? "|2" : "|");
        if (!YamlText.isLineBreak(text.charAt(last))) {
            out.append('-');
        } else if (last == 0 || YamlText.isLineBreak(text.charAt(last - 1))) {
            out.append('+');
        }
        lineBreak('\n');
        int from = 0;
        while (from <= last) {
            int to = from;
            while (to <= last && !YamlText.isLineBreak(text.charAt(to))) {
                to++;
            }
            if (to > from) {
                start(indent);
                out.append(text, from, to);
            }
            if (to <= last) {
                lineBreak(text.charAt(to));
            }
            from = to + 1;
        }
    }

    private void lineBreak(char c) {
        out.append(c);
        lineStart = out.length();
    }

    private int column() {
        return out.length() - lineStart;
    }
}
