package io.jenkins.plugins.berth.engine.template.internal.parse;

import io.jenkins.plugins.berth.engine.template.internal.value.TemplateException;
import io.jenkins.plugins.berth.engine.template.internal.value.TemplateSource;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Quoting;

/** Cuts a template into text and the tokens of its actions, applying trim markers and dropping comments. */
final class Scanner {
    final TemplateSource source;

    /** The current token, which spans {@code start} to {@code end}. */
    Token token = Token.END_OF_ACTION;

    int start;
    int end;
    boolean afterSpace;
    int actionStart;

    private final String text;
    private boolean trimNextText;
    private boolean atAction;

    Scanner(TemplateSource source) {
        this.source = source;
        this.text = source.text;
    }

    /** Makes {@code start} and {@code end} span the text up to the next action; call {@link #enterAction} next. */
    void readText() {
        int open = text.indexOf("{{", end);
        atAction = open >= 0;
        actionStart = atAction ? open : text.length();
        start = end;
        end = actionStart;
        while (trimNextText && start < end && isSpace(text.charAt(start))) {
            start++;
        }
        if (atAction && hasLeftTrimMarker()) {
            while (end > start && isSpace(text.charAt(end - 1))) {
                end--;
            }
        }
    }

    boolean atEnd() {
        return !atAction;
    }

    /** Moves to the first token of the action; false if it was a comment, which is then behind us. */
    boolean enterAction() {
        end = actionStart + (hasLeftTrimMarker() ? 4 : 2);
        if (!text.startsWith("/*", end)) {
            advance();
            return true;
        }
        int close = text.indexOf("*/", end + 2);
        if (close < 0) {
            throw source.error(actionStart, "unclosed comment");
        }
        if (!closeActionAt(close + 2)) {
            throw source.error(close, "comment ends before closing delimiter");
        }
        return false;
    }

    private boolean hasLeftTrimMarker() {
        return at(actionStart + 2) == '-' && isSpace(at(actionStart + 3));
    }

    private boolean closeActionAt(int position) {
        boolean trims = isSpace(at(position)) && at(position + 1) == '-';
        int braces = trims ? position + 2 : position;
        if (at(braces) != '}' || at(braces + 1) != '}') {
            return false;
        }
        token = Token.END_OF_ACTION;
        trimNextText = trims;
        start = braces;
        end = braces + 2;
        return true;
    }

    void advance() {
        int position = end;
        while (isSpace(at(position)) && isSpace(at(position + 1))) {
            position++;
        }
        if (closeActionAt(position)) {
            return;
        }
        afterSpace = isSpace(at(position));
        start = afterSpace ? position + 1 : position;
        if (closeActionAt(start)) {
            return;
        }
        if (start >= text.length()) {
            throw source.error(actionStart, "unclosed action");
        }
        end = start + 1;
        token = scan(text.charAt(start));
    }

    private Token scan(char first) {
        return switch (first) {
            case '|' -> Token.PIPE;
            case ',' -> Token.COMMA;
            case '=' -> Token.ASSIGN;
            case '(' -> Token.OPEN;
            case ')' -> Token.CLOSE;
            case ':' -> declaration();
            case '"' -> quoted('"', Token.STRING);
            case '\'' -> quoted('\'', Token.CHARACTER);
            case '`' -> rawString();
            case '$' -> word(Token.VARIABLE);
            case '.' -> isDigit(at(end)) ? number() : dotOrField();
            case '+', '-' -> number();
            default -> isDigit(first) ? number() : identifier();
        };
    }

    private Token declaration() {
        if (at(end++) != '=') {
            throw error("expected :=");
        }
        return Token.DECLARE;
    }

    private Token dotOrField() {
        word(Token.FIELD);
        return end == start + 1 ? Token.DOT : Token.FIELD;
    }

    private Token identifier() {
        end = start;
        if (!isWordCharacter(text.codePointAt(start))) {
            throw error("unexpected " + Quoting.quote(Character.toString(text.codePointAt(start))) + " in action");
        }
        return word(Token.IDENTIFIER);
    }

    private Token word(Token kind) {
        while (end < text.length()) {
            int c = text.codePointAt(end);
            if (!isWordCharacter(c)) {
                if (!isSpace(c) && ".,|:()".indexOf(c) < 0 && !text.startsWith("}}", end)) {
                    throw source.error(end, "bad character " + Quoting.describeRune(c));
                }
                break;
            }
            end += Character.charCount(c);
        }
        return kind;
    }

    private Token quoted(char quote, Token kind) {
        while (true) {
            char c = at(end++);
            if (c == quote) {
                return kind;
            }
            if ((c == '\\' ? at(end++) : c) == '\n' || end > text.length()) {
                throw error(kind == Token.STRING ? "unterminated quoted string" : "unterminated character constant");
            }
        }
    }

    private Token rawString() {
        end = text.indexOf('`', end) + 1;
        if (end == 0) {
            throw error("unterminated raw quoted string");
        }
        return Token.STRING;
    }

    /** Takes all that could belong to a number, complex ones included; {@link NumberLiteral} judges it. */
    private Token number() {
        while (end < text.length() && (isWordCharacter(at(end)) || ".+-".indexOf(at(end)) >= 0)) {
            end++;
        }
        return Token.NUMBER;
    }

    /** Whether the current token is a variable that is about to be declared or assigned. */
    boolean atBinding() {
        if (token != Token.VARIABLE) {
            return false;
        }
        int next = end;
        while (isSpace(at(next))) {
            next++;
        }
        return at(next) == ':' || at(next) == '=' || at(next) == ',';
    }

    boolean atWord(String word) {
        return token == Token.IDENTIFIER && end - start == word.length() && text.startsWith(word, start);
    }

    String value() {
        return text.substring(start, end);
    }

    TemplateException error(String reason) {
        return source.error(start, reason);
    }

    TemplateException unexpected(String context) {
        return error("unexpected " + Quoting.quote(value()) + " in " + context);
    }

    private char at(int position) {
        return position < text.length() ? text.charAt(position) : '\0';
    }

    private static boolean isSpace(int c) {
        return c == ' ' || c == '\n' || c == '\t' || c == '\r';
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWordCharacter(int c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }
}
