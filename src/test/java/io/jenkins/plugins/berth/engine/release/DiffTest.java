package io.jenkins.plugins.berth.engine.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.release.internal.diff.Differ;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiffTest {
    @Test
    void anItemInsertedIntoANamedListShiftsNoOther() {
        assertThat(lines("env: [{name: B, value: b}]", "env: [{name: A, value: a}, {name: B, value: b}]"))
                .containsExactly("+ env[name=A].value: a");
    }

    @Test
    void aChangeOfOrderAloneIsAChange() {
        assertThat(lines("init: [{name: a}, {name: b}]", "init: [{name: b}, {name: a}]"))
                .containsExactly("- init[*].name: [\"a\",\"b\"]", "+ init[*].name: [\"b\",\"a\"]");
    }

    @Test
    void aStringIsToldFromTheNumberThatItLooksLike() {
        assertThat(lines("port: 80", "port: '80'")).containsExactly("- port: 80", "+ port: \"80\"");
    }

    @Test
    void nullIsAbsentButAnEmptyMapIsNot() {
        assertThat(lines("volume: {emptyDir: null}", "volume: {emptyDir: {}}"))
                .containsExactly("+ volume.emptyDir: {}");
        assertThat(lines("labels: {}", "labels: {app.io/x: z}")).containsExactly("+ labels[\"app.io/x\"]: z");
    }

    @Test
    void aLongTextShowsOnlyTheLinesAroundItsChange() {
        assertThat(lines("conf: \"1\\n2\\n3\\n4\\n5\\n6\\n7\"", "conf: \"1\\n2\\n3\\n4\\n5\\n6\\nseven\""))
                .containsExactly("~ conf:", "    @@ -5,3 +5,3 @@", "    5", "    6", "-   7", "+   seven");
    }

    @Test
    void kubectlsCopyOfASecretIsLeftOut() {
        String annotated = "metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: hunter2}}";
        assertThat(lines("data: {key: old}", "data: {key: new}\n" + annotated, "Secret"))
                .containsExactly("- data.key: ****", "+ data.key: ****");
    }

    private static List<String> lines(String before, String after) {
        return lines(before, after, "Thing");
    }

    private static List<String> lines(String before, String after, String kind) {
        return new Differ(new Mask())
                        .compare(
                                new ObjectId("v1", kind, "", "x"),
                                Yaml.readMap(before, "before"),
                                Yaml.readMap(after, "after"))
                        .orElseThrow()
                        .fields()
                        .stream()
                        .flatMap(field -> field.lines().stream())
                        .toList();
    }
}
