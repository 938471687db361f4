package io.jenkins.plugins.berth.engine.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTest {
    private final Random random = new Random(7);

    @Test
    void valuesHaveOnlyDoublesAndManifestsKeepIntegers() {
        String text = "a: [1000000, yes, 0777, 1.10, 9007199254740993]";

        assertThat(Yaml.readValues(text, "v")).containsEntry("a", List.of(1e6, true, 511.0, 1.1, 9007199254740992.0));
        assertThat(Yaml.readMap(text, "m")).containsEntry("a", List.of(1_000_000L, true, 511L, 1.1, 9007199254740993L));
    }

    @Test
    void theDocumentsOfAValuesFileAreLaidOverEachOther() {
        assertThat(Json.write(Yaml.readValues("a: {b: 1, c: 1}\nd: [1]\n---\n---\na: {c: null}\nd: [2]", "v")))
                .isEqualTo("{\"a\":{\"b\":1,\"c\":null},\"d\":[2]}");
    }

    @Test
    void emptyDocumentsOfAManifestAreLeftOut() {
        assertThat(Yaml.readDocuments("---\n# none\n---\na: 1\n---\n- b\n---\n", "m"))
                .containsExactly(Map.of("a", 1L), List.of("b"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a: |\n  ü\n", "\uFEFFa: |\n  ü\n", "a: |\r\n  ü\r\n", "a: |\n  ü", "\n# note\na:\t|\n  ü\n\n"})
    void aValuesFileMeansTheSameHoweverItWasSaved(String text) {
        assertThat(Yaml.readValues(text, "v")).isEqualTo(Map.of("a", "ü\n"));
    }

    @Test
    void anAliasIsACopy() {
        Map<String, Object> values = Yaml.readValues("a: &x {b: c}\nd: *x", "v");

        Tree.of(values, "a").map().clear();

        assertThat(values).containsEntry("d", Map.of("b", "c"));
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of("b: hunter2: x", "mapping values are not allowed here"),
                Arguments.of("b: \"hunter2\nc: d", "a quote is never closed"),
                Arguments.of("b: \"\\hunter2\"", "invalid escape"),
                Arguments.of("b: \"\\xhunter2\"", "invalid escape"),
                Arguments.of("b: \"\\UFFFFFFFFhunter2\"", "invalid"),
                Arguments.of("b: *hunter2", "no complete anchor"),
                Arguments.of("b: !hunter2!x y", "invalid YAML"),
                Arguments.of("b: @hunter2", "cannot start with this character"),
                Arguments.of("b: |hunter2", "invalid YAML while scanning a block scalar"),
                Arguments.of("b: !!int hunter2", "not a !!int"),
                Arguments.of("b: {{ hunter2 }}", "a key cannot be"),
                Arguments.of("b: [hunter2}", "brackets opened on line 2"),
                Arguments.of("hunter2\nc: d", "':'"),
                Arguments.of("\tb: hunter2", "a tab cannot indent"),
                Arguments.of("- hunter2", "check the indentation"),
                Arguments.of("b: hunter2\u0000", "U+0000"),
                Arguments.of("b: .nan", "NaN"),
                Arguments.of("b:\u00A01\nc: 2", "line 2 has a no-break space after a colon"),
                Arguments.of("--- hunter2", "expected keys with values"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void anErrorNamesFileLineAndCauseButNoValue(String secondLine, String cause) {
        assertThatThrownBy(() -> Yaml.readValues("a: 'x'\r\n" + secondLine, "prod.yaml"))
                .isInstanceOf(BerthException.class)
                .hasMessageStartingWith("prod.yaml:2: ")
                .hasMessageContaining(cause)
                .hasMessageNotContaining("unter2")
                .hasNoCause();
    }

    @Test
    void damagedDocumentsAreReadOrRefusedWithALine() {
        String sample =
                "%TAG ! x\n---\na: &x {b: [1, \"c\\'\\u00e9\"], 'd': !!str e}\n? f\n: |2+\n   g\nh:\n- *x\n- <<: *x\n...\n";
        String marks = "\t\n\r \"'\\{}[]:,&*!|>%#-?U0";
        for (int i = 0; i < 5000; i++) {
            StringBuilder text = new StringBuilder(sample.substring(0, 1 + random.nextInt(sample.length())));
            for (int edits = 0; edits < 3; edits++) {
                text.insert(random.nextInt(text.length()), marks.charAt(random.nextInt(marks.length())));
            }
            try {
                assertThat(Yaml.readDocuments(text.toString(), "m")).doesNotContainNull();
            } catch (BerthException e) {
                assertThat(e).hasMessageMatching("m:\\d+: .+");
            }
        }
    }

    @Test
    void aliasesThatMultiplyAreRefused() {
        StringBuilder text = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 40; i++) {
            text.append("a%d: &a%d [*a%d, *a%d]".formatted(i, i, i - 1, i - 1)).append('\n');
        }

        assertThatThrownBy(() -> Yaml.readValues(text.toString(), "v")).hasMessageContaining("limit of 1000000 values");
    }

    @Test
    void deepNestingIsRefusedInEveryFormat() {
        String nested = "[".repeat(100_000) + "]".repeat(100_000);

        assertThatThrownBy(() -> Yaml.readValue(nested, "v"))
                .hasMessage("v:1: nested deeper than the limit of 500 levels");
        assertThatThrownBy(() -> Json.read(nested, "v")).hasMessage("v:1: nested deeper than the limit of 500 levels");
        assertThatThrownBy(() -> Toml.read("a = " + nested, "v")).isInstanceOf(BerthException.class);
    }

    @Test
    void aValueThatContainsItselfIsRefused() {
        Map<String, Object> loop = new HashMap<>();
        loop.put("self", loop);

        for (Consumer<Object> use : List.<Consumer<Object>>of(Yaml::write, Json::write, Toml::write, Tree::copyValue)) {
            assertThatThrownBy(() -> use.accept(loop)).hasMessageContaining("contains itself");
        }
    }

    @Test
    void aLineOfSeveralMegabytesIsRead() {
        String line = "x".repeat(8_000_000);

        assertThat(Yaml.readValues("a: " + line, "v")).containsEntry("a", line);
    }

    @Test
    void aPathLeadsToTheLineThatLastSetsIt() {
        String text = "name: a\nports:\n  - name: b\n  - port: 1\n    name: c\n---\nname: d\n";

        assertThat(Yaml.lineOf(text, List.of("ports", "1", "name"))).hasValue(5);
        assertThat(Yaml.lineOf(text, List.of("name"))).hasValue(7);
        assertThat(Yaml.lineOf(text, List.of("ports", "0", "port"))).isEmpty();
    }

    @Test
    void anotherEncodingIsRefusedWithItsLine() {
        assertThatThrownBy(() -> Utf8.decode("a: b\nc: ü\n".getBytes(ISO_8859_1), "v.yaml"))
                .hasMessage("v.yaml:2: not valid UTF-8; save the file as UTF-8");
    }
}
