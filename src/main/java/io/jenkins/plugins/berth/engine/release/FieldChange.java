package io.jenkins.plugins.berth.engine.release;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one field differs. A masked value reads {@code ****}, so both sides may look the same.
 *
 * @param path such as {@code spec.template.spec.containers[name=web].image}
 * @param before null if the field is new
 * @param after null if the field is gone
 * @param editor in drift, who set the field; otherwise null
 */
public record FieldChange(
        String path,
        @Nullable String before,
        @Nullable String after,
        @JsonProperty @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Editor editor)
        implements Serializable {
    private static final int CONTEXT_LINES = 2;
    private static final int FILE_HEADER_LINES = 2;
    // Finding the shortest edit takes time and memory quadratic in the number of lines that differ.
    private static final int MAX_COMPARED_LINES = 5_000;

    /** A field manager, such as {@code kubectl-edit}, and when it last wrote the object. */
    public record Editor(String manager, Instant time) implements Serializable {}

    public FieldChange(String path, @Nullable String before, @Nullable String after) {
        this(path, before, after, null);
    }

    /**
     * The change as lines that each start with {@code +}, {@code -}, {@code ~} or a space. A text of several lines
     * shows only the changed ones and their neighbours.
     */
    public List<String> lines() {
        if (before != null && after != null && (before.contains("\n") || after.contains("\n"))) {
            List<String> old = List.of(before.split("\n", -1));
            List<String> now = List.of(after.split("\n", -1));
            if (old.size() + now.size() <= MAX_COMPARED_LINES) {
                return changedLines(old, now);
            }
        }
        return Stream.concat(side('-', before), side('+', after)).toList();
    }

    private List<String> changedLines(List<String> old, List<String> now) {
        Stream<String> hunks =
                UnifiedDiffUtils.generateUnifiedDiff("", "", old, DiffUtils.diff(old, now), CONTEXT_LINES).stream()
                        .skip(FILE_HEADER_LINES)
                        .map(line ->
                                line.startsWith("@@") ? "    " + line : line.charAt(0) + "   " + line.substring(1));
        return Stream.concat(Stream.of("~ " + path + ":"), hunks).toList();
    }

    private Stream<String> side(char sign, @Nullable String value) {
        if (value == null) {
            return Stream.empty();
        }
        if (!value.contains("\n")) {
            return Stream.of(sign + " " + path + ": " + value);
        }
        return Stream.concat(Stream.of(sign + " " + path + ":"), value.lines().map(line -> sign + "   " + line));
    }
}
