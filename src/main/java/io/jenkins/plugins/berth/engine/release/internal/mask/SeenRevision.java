package io.jenkins.plugins.berth.engine.release.internal.mask;

import java.util.HashSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A revision that an operation has read or rendered. Its objects are parsed only if the release has secrets. */
final class SeenRevision {
    final int number;
    final Map<String, Object> record;
    final SecretMarks marks;

    /** Whether Berth made it. Helm can have put a secret anywhere that one has ever been. */
    final boolean marked;

    private @Nullable RenderedText text;

    SeenRevision(int number, Map<String, Object> record, SecretMarks marks, boolean marked) {
        this.number = number;
        this.record = record;
        this.marks = marks;
        this.marked = marked;
    }

    RenderedText text() {
        if (text == null) {
            text = RenderedText.of(record);
        }
        return text;
    }

    /** Whether its record tells what depends on each of these secrets. */
    boolean hasTraced(SecretValues secrets) {
        return marks.lines() != null && new HashSet<>(marks.paths()).containsAll(secrets.paths());
    }
}
