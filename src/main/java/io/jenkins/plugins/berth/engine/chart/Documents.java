package io.jenkins.plugins.berth.engine.chart;

import java.util.ArrayList;
import java.util.List;

/** Cuts a template's output at its {@code ---} lines exactly as Helm does, which shows in the white space it keeps. */
final class Documents {
    private static final String SEPARATOR = "\n---";

    /** @param offset where the text starts in the whole */
    record Document(String text, int offset) {}

    private Documents() {}

    static List<Document> split(String output) {
        List<Document> documents = new ArrayList<>();
        int start = skipSpace(output, 0);
        if (output.startsWith("---", start)) {
            start = skipAsciiSpace(output, start + "---".length());
        }
        while (true) {
            int separator = output.indexOf(SEPARATOR, start);
            int end = separator < 0 ? output.length() : separator;
            while (separator >= 0 && end > start && isAsciiSpace(output.charAt(end - 1))) {
                end--;
            }
            int first = skipSpace(output, start);
            if (first < end) {
                documents.add(new Document(output.substring(first, end), first));
            }
            if (separator < 0) {
                return documents;
            }
            start = skipAsciiSpace(output, separator + SEPARATOR.length());
        }
    }

    /** Go's idea of white space, which unlike Java's takes in the no-break spaces. */
    static boolean isSpace(int character) {
        return (character >= '\t' && character <= '\r') || character == 0x85 || Character.isSpaceChar(character);
    }

    static String trim(String text) {
        int start = skipSpace(text, 0);
        int end = text.length();
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static int skipSpace(String text, int from) {
        int at = from;
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static int skipAsciiSpace(String text, int from) {
        int at = from;
        while (at < text.length() && isAsciiSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isAsciiSpace(char character) {
        return " \t\n\f\r".indexOf(character) >= 0;
    }
}
