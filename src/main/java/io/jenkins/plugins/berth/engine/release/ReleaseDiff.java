package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The objects that differ between two states, with secrets masked. */
public record ReleaseDiff(List<ObjectChange> objects) implements Serializable {
    public static final ReleaseDiff NONE = new ReleaseDiff(List.of());

    public ReleaseDiff {
        objects = List.copyOf(objects);
    }

    public boolean isEmpty() {
        return objects.isEmpty();
    }

    /** For example {@code 1 added, 2 changed, 0 removed}. */
    public String summary() {
        return Stream.of(ObjectChange.Type.values())
                .map(type ->
                        objects.stream().filter(change -> change.type() == type).count() + " " + type)
                .collect(Collectors.joining(", "));
    }

    /** The whole diff for a terminal or a log; empty if nothing differs. */
    public String text() {
        StringBuilder text = new StringBuilder();
        for (ObjectChange change : objects) {
            text.append(change.object()).append(' ').append(change.type()).append('\n');
            for (FieldChange field : change.fields()) {
                field.lines().forEach(line -> text.append("  ").append(line).append('\n'));
            }
        }
        return text.toString();
    }
}
