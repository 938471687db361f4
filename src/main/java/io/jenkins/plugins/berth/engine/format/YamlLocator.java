package io.jenkins.plugins.berth.engine.format;

import java.util.List;
import java.util.OptionalInt;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;

/** Finds the line of a path by parsing again, so that reading pays nothing for errors that seldom happen. */
final class YamlLocator {
    private static final int OFF_PATH = -1;

    private final Parser parser;
    private final List<String> path;
    private OptionalInt line = OptionalInt.empty();

    private YamlLocator(Parser parser, List<String> path) {
        this.parser = parser;
        this.path = path;
    }

    static OptionalInt lineOf(String text, List<String> path) {
        YamlLocator locator = new YamlLocator(YamlTokens.parser(text, ""), path);
        while (!locator.parser.checkEvent(Event.ID.StreamEnd)) {
            locator.visit(locator.parser.getEvent(), 0);
        }
        return locator.line;
    }

    private void visit(Event node, int matched) {
        if (!(node instanceof CollectionStartEvent)) {
            return;
        }
        int index = 0;
        for (Event child = parser.getEvent();
                !child.is(Event.ID.MappingEnd) && !child.is(Event.ID.SequenceEnd);
                child = parser.getEvent()) {
            if (node.is(Event.ID.SequenceStart)) {
                visit(child, step(matched, Integer.toString(index++), child));
            } else {
                visit(child, OFF_PATH);
                visit(
                        parser.getEvent(),
                        child instanceof ScalarEvent key ? step(matched, key.getValue(), key) : OFF_PATH);
            }
        }
    }

    private int step(int matched, String name, Event place) {
        if (matched == OFF_PATH || matched == path.size() || !path.get(matched).equals(name)) {
            return OFF_PATH;
        }
        if (matched + 1 == path.size()) {
            line = OptionalInt.of(place.getStartMark().getLine() + 1);
        }
        return matched + 1;
    }
}
