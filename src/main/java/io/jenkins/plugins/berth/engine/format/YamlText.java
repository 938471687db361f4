package io.jenkins.plugins.berth.engine.format;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.Reader;
import java.util.Arrays;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Feeds SnakeYAML from memory. Its own reader copies a growing window for each kilobyte of a long line, which is
 * quadratic, and puts the text around an error, which may be a secret, into the message.
 */
final class YamlText extends StreamReader {
    private final String name;
    private final char[] text;
    private final int[] noSnippet = {};
    private int index;
    private int line;
    private int lineStart;

    YamlText(String content, String name) {
        super(Reader.nullReader());
        Limits.checkInput(content, name);
        this.name = name;
        this.text = Utf8.withoutByteOrderMark(content).toCharArray();
        for (int i = 0; i < text.length; i++) {
            if (isForbidden(text[i])) {
                forward(i);
                throw new BerthException(String.format(
                        "%s:%d: the control character U+%04X is not allowed in YAML", name, line + 1, (int) text[i]));
            }
            if (Character.isLowSurrogate(text[i]) && (i == 0 || !Character.isHighSurrogate(text[i - 1]))) {
                forward(i);
                throw new BerthException(
                        name + ":" + (line + 1) + ": bytes that are not UTF-8 are not allowed in YAML");
            }
        }
    }

    static boolean isForbidden(char c) {
        if (c < 0x7F) {
            return c < ' ' && c != '\n' && c != '\r' && c != '\t';
        }
        return (c < 0xA0 && c != 0x85) || c >= 0xFFFE;
    }

    static boolean isLineBreak(int c) {
        return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
    }

    /** Whether only blanks precede the current place on its line. */
    boolean isInIndentation() {
        int i = index;
        while (i > lineStart && (text[i - 1] == ' ' || text[i - 1] == '\t')) {
            i--;
        }
        return i == lineStart;
    }

    /** Goes back to a double-quoted scalar and respells its escaped apostrophes and tabs, if it has any. */
    boolean respellEscapes(Mark start) {
        int from = start.getIndex() + 1;
        int to = from;
        boolean changed = false;
        while (from < text.length && text[from] != '"') {
            char c = text[from++];
            if (c == '\\' && from < text.length) {
                c = text[from++];
                changed |= c == '\'' || c == '\t';
                if (c != '\'') {
                    text[to++] = '\\';
                }
                c = c == '\t' ? 't' : c;
            }
            text[to++] = c;
        }
        if (!changed || from == text.length) {
            return false;
        }
        text[to] = '"';
        Arrays.fill(text, to + 1, from + 1, ' ');
        goBackTo(start);
        return true;
    }

    /** Goes back to a block scalar's header and blanks its tabs and its comment, if it has any. */
    boolean respellHeader(Mark start) {
        boolean changed = false;
        boolean comment = false;
        for (int i = start.getIndex(); i < text.length && !isLineBreak(text[i]); i++) {
            comment |= text[i] == '#';
            if (comment || text[i] == '\t') {
                changed |= text[i] != ' ';
                text[i] = ' ';
            }
        }
        goBackTo(start);
        return changed;
    }

    /**
     * Goes back to an unquoted scalar that ended at the tab here, and blanks the tabs that indent its further lines.
     * Those are the lines that spaces alone already indent beyond the enclosing block.
     */
    boolean respellContinuation(Mark start, Mark end, int blockColumn) {
        if (getColumn() <= blockColumn || lineStart <= end.getIndex() || !isBlank(end.getIndex(), index)) {
            return false;
        }
        int column = 0;
        boolean indenting = true;
        for (int i = lineStart; i < text.length; i++, column++) {
            if (isLineBreak(text[i])) {
                column = -1;
                indenting = true;
            } else if (indenting && text[i] != ' ') {
                if (column <= blockColumn) {
                    break;
                }
                indenting = text[i] == '\t';
                text[i] = indenting ? ' ' : text[i];
            }
        }
        goBackTo(start);
        return true;
    }

    /** Whether a colon stands at the place, with a comma or a bracket directly after it. */
    boolean hasColonBeforeBracket(Mark place) {
        int at = place.getIndex();
        return at + 1 < text.length && text[at] == ':' && ",[]{}".indexOf(text[at + 1]) >= 0;
    }

    private boolean isBlank(int from, int to) {
        return new String(text, from, to - from).isBlank();
    }

    private void goBackTo(Mark place) {
        index = place.getIndex();
        line = place.getLine();
        lineStart = index - place.getColumn();
    }

    @Override
    public Mark getMark() {
        return new Mark(name, index, line, index - lineStart, noSnippet, 0);
    }

    @Override
    public void forward() {
        forward(1);
    }

    @Override
    public void forward(int length) {
        int end = Math.min(index + length, text.length);
        while (index < end) {
            char c = text[index++];
            if (c != ' ' && isLineBreak(c) && (c != '\r' || peek() != '\n')) {
                line++;
                lineStart = index;
            }
        }
    }

    @Override
    public int peek() {
        return index < text.length ? text[index] : 0;
    }

    @Override
    public int peek(int offset) {
        return index + offset < text.length ? text[index + offset] : 0;
    }

    @Override
    public String prefix(int length) {
        return new String(text, index, Math.min(length, text.length - index));
    }

    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
        index += prefix.length();
        return prefix;
    }

    @Override
    public int getColumn() {
        return index - lineStart;
    }

    @Override
    public int getIndex() {
        return index;
    }

    @Override
    public int getLine() {
        return line;
    }
}
