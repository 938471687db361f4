package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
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
            text.append(change.role() == ObjectChange.Role.HOOK ? "Hook " : "")
                    .append(change.object())
                    .append(' ')
                    .append(change.type())
                    .append('\n');
            FieldChange.Editor named = null;
            for (FieldChange field : sortedByEditor(change.fields())) {
                FieldChange.Editor editor = field.editor();
                if (editor != null && !editor.equals(named)) {
                    text.append("  By ")
                            .append(editor.manager())
                            .append(" at ")
                            .append(editor.time())
                            .append(":\n");
                    named = editor;
                }
                field.lines().forEach(line -> text.append("  ").append(line).append('\n'));
            }
        }
        if (!dataLost().isEmpty()) {
            text.append("These deletions lose data:\n");
            dataLost().forEach(id -> text.append("  ").append(id).append('\n'));
        }
        return text.toString();
    }

    /** The objects whose deletion loses data, such as volume claims and namespaces. */
    public List<ObjectId> dataLost() {
        return objects.stream()
                .filter(change -> change.role() == ObjectChange.Role.DATA)
                .map(ObjectChange::object)
                .toList();
    }

    private static List<FieldChange> sortedByEditor(List<FieldChange> fields) {
        return fields.stream()
                .sorted(Comparator.comparing(field -> Objects.toString(field.editor(), "")))
                .toList();
    }
}
