package io.jenkins.plugins.berth.engine.release.internal.hook;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Collectors;

/** The end of what a hook's containers wrote. */
final class HookLog {
    private static final int MOST_CHARACTERS = 64 * 1024;

    private final Deque<String> lines = new ArrayDeque<>();
    private int characters;

    synchronized void add(String line) {
        lines.add(line);
        characters += line.length() + 1;
        while (characters > MOST_CHARACTERS && lines.size() > 1) {
            characters -= lines.remove().length() + 1;
        }
    }

    synchronized String text() {
        return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    }
}
