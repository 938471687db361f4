package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.history.internal.Documents;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * As much of a diff as a page can show. The rest is only in its plain text.
 *
 * @param objects those that lose data first, then changed ones, since added and removed ones only list their fields
 */
public record DiffView(String summary, List<Section> objects) {
    static final int MOST_LINES_OF_OBJECT = 400;
    static final int MOST_LINES = 4_000;
    static final int LONGEST_LINE = 1_000;

    /**
     * One object.
     *
     * @param omitted the number of fields that are not shown in full
     */
    public record Section(
            ObjectId object,
            ObjectChange.Type type,
            int fieldCount,
            List<Field> fields,
            int omitted,
            ObjectChange.Role role) {
        public Section(ObjectId object, ObjectChange.Type type, int fieldCount, List<Field> fields, int omitted) {
            this(object, type, fieldCount, fields, omitted, ObjectChange.Role.RESOURCE);
        }

        public boolean losesData() {
            return role == ObjectChange.Role.DATA && type == ObjectChange.Type.REMOVED;
        }

        public Section {
            fields = List.copyOf(fields);
        }

        public Status status() {
            return Status.named(type.name());
        }
    }

    /** One field, as the lines that went, came or stayed. */
    public record Field(String path, List<Line> lines, Optional<FieldChange.Editor> editor) {
        public Field(String path, List<Line> lines) {
            this(path, lines, Optional.empty());
        }

        public Field {
            lines = List.copyOf(lines);
        }
    }

    /** Its kind is {@code added}, {@code removed}, {@code same}, {@code masked} for a hidden change, or {@code gap} where lines are left out. */
    public record Line(String kind, String text) {
        public Line {
            text = text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "…" : text;
        }
    }

    public DiffView {
        objects = List.copyOf(objects);
    }

    public static DiffView of(ReleaseDiff diff) {
        List<ObjectChange> ordered = diff.objects().stream()
                .sorted(Comparator.comparing(
                                (ObjectChange change) -> !diff.dataLost().contains(change.object()))
                        .thenComparing(change -> change.type() != ObjectChange.Type.CHANGED))
                .toList();
        List<Section> sections = new ArrayList<>();
        int room = MOST_LINES;
        for (ObjectChange change : ordered) {
            Section section = section(change, Math.min(room, MOST_LINES_OF_OBJECT));
            room -= section.fields().stream()
                    .mapToInt(field -> field.lines().size())
                    .sum();
            sections.add(section);
        }
        return new DiffView(summaryOf(diff), sections);
    }

    /** Fields that belong to no object, such as values. */
    public static Section ofFields(List<FieldChange> fields) {
        return section(new ObjectChange(new ObjectId("", "", "", ""), ObjectChange.Type.CHANGED, fields), MOST_LINES);
    }

    /** The whole diff as plain maps and lists. */
    public static Map<String, Object> plain(ReleaseDiff diff) {
        return Map.of("diff", Documents.plain(diff));
    }

    public static Map<String, Object> plain(FieldChange field) {
        return Documents.plain(field);
    }

    /** For example {@code 1 added, 2 changed}. */
    public static String summaryOf(ReleaseDiff diff) {
        return diff.isEmpty()
                ? "no changes"
                : diff.summary().replaceAll(", 0 \\w+", "").replaceFirst("^0 \\w+, ", "");
    }

    private static Section section(ObjectChange change, int limit) {
        List<Field> fields = new ArrayList<>();
        int room = limit;
        int whole = 0;
        for (FieldChange field : change.fields()) {
            if (room == 0) {
                break;
            }
            List<Line> lines = linesOf(field);
            int shown = Math.min(room, lines.size());
            fields.add(new Field(field.path(), lines.subList(0, shown), Optional.ofNullable(field.editor())));
            whole += shown == lines.size() ? 1 : 0;
            room -= shown;
        }
        int size = change.fields().size();
        return new Section(change.object(), change.type(), size, fields, size - whole, change.role());
    }

    private static List<Line> linesOf(FieldChange field) {
        List<String> text = field.lines();
        if (field.before() != null && field.before().equals(field.after())) {
            return List.of(new Line(
                    "masked",
                    field.before().contains("\n") ? "(changed in a masked part)" : field.before() + " (changed)"));
        }
        if (text.isEmpty() || !text.get(0).startsWith("~")) {
            return Stream.concat(side("removed", field.before()), side("added", field.after()))
                    .toList();
        }
        return text.stream().skip(1).map(DiffView::lineOfHunk).toList();
    }

    private static Line lineOfHunk(String line) {
        String text = line.substring("+   ".length());
        return switch (line.charAt(0)) {
            case '+' -> new Line("added", text);
            case '-' -> new Line("removed", text);
            default -> new Line(text.matches("@@ -[0-9,]+ \\+[0-9,]+ @@") ? "gap" : "same", text);
        };
    }

    private static Stream<Line> side(String kind, @Nullable String value) {
        if (value == null) {
            return Stream.empty();
        }
        return (value.isEmpty() ? Stream.of("") : value.lines()).map(line -> new Line(kind, line));
    }
}
