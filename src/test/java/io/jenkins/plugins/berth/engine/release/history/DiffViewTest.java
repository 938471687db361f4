package io.jenkins.plugins.berth.engine.release.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.history.DiffView.Line;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiffViewTest {
    @Test
    void changedObjectsComeFirstAndTheSummaryLeavesOutZeroes() {
        DiffView view = view(change(ObjectChange.Type.REMOVED), change(ObjectChange.Type.CHANGED));

        assertThat(view.objects()).extracting(DiffView.Section::status).containsExactly(Status.CHANGED, Status.REMOVED);
        assertThat(view.summary()).isEqualTo("1 changed, 1 removed");
        assertThat(view(change(ObjectChange.Type.REMOVED)).summary()).isEqualTo("1 removed");
        assertThat(view().summary()).isEqualTo("no changes");
    }

    @Test
    void aValueShowsBeforeAndAfterEvenIfEmpty() {
        assertThat(linesOf("1", "")).containsExactly(new Line("removed", "1"), new Line("added", ""));
        assertThat(linesOf(null, "- a\n+ b")).containsExactly(new Line("added", "- a"), new Line("added", "+ b"));
    }

    @Test
    void aLongTextShowsOnlyWhatChangedAndItsNeighbours() {
        assertThat(linesOf("a\nb\nc\n\n- e", "a\nb\nc\n\n- f"))
                .containsExactly(
                        new Line("gap", "@@ -3,3 +3,3 @@"),
                        new Line("same", "c"),
                        new Line("same", ""),
                        new Line("removed", "- e"),
                        new Line("added", "- f"));
        assertThat(linesOf("a\n****", "a\n****")).containsExactly(new Line("masked", "(changed in a masked part)"));
    }

    @Test
    void aHugeDiffIsCutAndSaysSo() {
        FieldChange[] fields = IntStream.range(0, 500)
                .mapToObj(at -> new FieldChange("data.key" + at, null, "x".repeat(2_000)))
                .toArray(FieldChange[]::new);

        DiffView view = view(
                Collections.nCopies(11, change(ObjectChange.Type.ADDED, fields)).toArray(ObjectChange[]::new));

        assertThat(view.objects())
                .extracting(DiffView.Section::omitted)
                .startsWith(100)
                .endsWith(100, 500);
        assertThat(view.objects().get(0).fields().get(0).lines().get(0).text())
                .hasSize(1_001)
                .endsWith("…");
    }

    private static List<Line> linesOf(String before, String after) {
        return view(change(ObjectChange.Type.CHANGED, new FieldChange("data.text", before, after)))
                .objects()
                .get(0)
                .fields()
                .get(0)
                .lines();
    }

    private static ObjectChange change(ObjectChange.Type type, FieldChange... fields) {
        return new ObjectChange(new ObjectId("v1", "ConfigMap", "prod", "shop"), type, List.of(fields));
    }

    private static DiffView view(ObjectChange... changes) {
        return DiffView.of(new ReleaseDiff(List.of(changes)));
    }
}
