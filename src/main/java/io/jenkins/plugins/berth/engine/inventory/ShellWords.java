package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.Events;
import java.util.ArrayList;
import java.util.List;

/** Splits a host line by a shell's quoting rules. Unlike in a shell, an unquoted {@code #} ends it even in a word. */
final class ShellWords {
    private ShellWords() {}

    static List<String> split(String line, Place place, Events events) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        char quote = 0;
        int at = 0;
        while (at < line.length() && (quote != 0 || line.charAt(at) != '#')) {
            char c = line.charAt(at++);
            if (quote == 0 && (c == ' ' || c == '\t')) {
                if (inWord) {
                    words.add(word.toString());
                    word.setLength(0);
                }
                inWord = false;
                continue;
            }
            inWord = true;
            if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
                quote = quote == 0 ? c : 0;
            } else if (c != '\\' || quote == '\'') {
                word.append(c);
            } else if (at == line.length()) {
                throw place.error("the line ends in a backslash; a host and its variables must be on one line");
            } else {
                char escaped = line.charAt(at++);
                word.append(quote == 0 || escaped == '"' || escaped == '\\' ? "" : "\\")
                        .append(escaped);
            }
        }
        if (quote != 0) {
            throw place.error("the quote " + quote + " is not closed");
        }
        if (inWord) {
            words.add(word.toString());
        }
        if (inWord && at < line.length()) {
            events.warning(place + ": the # inside word " + words.size() + " starts a comment, as in Ansible, so the"
                    + " rest of the line is dropped; put the value in quotes, or a space before the comment");
        }
        return words;
    }
}
