package io.jenkins.plugins.berth.engine.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @Test
    void integersStayExactUnlessReadAsValues() {
        String text = "\uFEFF[9007199254740993, 1.0, 1e2, 99999999999999999999]\r\n";

        assertThat(Json.read(text, "j")).isEqualTo(List.of(9007199254740993L, 1.0, 100.0, 1e20));
        assertThat(Json.readValue(text, "j")).isEqualTo(List.of(9007199254740992.0, 1.0, 100.0, 1e20));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\n",
                "{\n\"a\": hunter2}",
                "{\n\"a\": \"hunter2",
                "{}\nhunter2",
                "{}\n{}",
                "[1,\n]",
                "[\n1e999]",
                "{\"a\": 1\n"
            })
    void anErrorNamesTheLineButNoValue(String text) {
        assertThatThrownBy(() -> Json.read(text, "s.json"))
                .hasMessageStartingWith("s.json:2: ")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void aStructKeepsItsOrderWhileTheMapsInItAreSorted() {
        Map<String, Object> fields = Yaml.readMap("z: {b: 1, a: 2}\nc: 3", "m");
        Marshalled struct = () -> fields;

        assertThat(Json.write(struct)).isEqualTo("{\"z\":{\"a\":2,\"b\":1},\"c\":3}");
        assertThat(Json.write(fields, Json.Option.INSERTION_ORDER)).isEqualTo("{\"z\":{\"b\":1,\"a\":2},\"c\":3}");
    }

    @Test
    void bytesAreBase64AndBrokenTextIsReplaced() {
        assertThat(Json.write(List.of(new byte[] {'h', 'i'}, "a\uDC80"))).isEqualTo("[\"aGk=\",\"a\\ufffd\"]");
    }
}
