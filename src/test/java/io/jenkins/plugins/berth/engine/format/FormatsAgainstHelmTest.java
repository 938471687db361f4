package io.jenkins.plugins.berth.engine.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Json.Option;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test sends all its cases through one run of the real Helm. */
class FormatsAgainstHelmTest {
    private static final String FAILED = "failed";
    private static final String READ_YAML =
            "{{ $read := fromYaml . }}{{ $out = hasKey $read \"Error\" | ternary \"failed\" (toJson $read) }}";

    @TempDir
    Path chart;

    private final AwkwardValues awkward = new AwkwardValues(Long.getLong("berth.seed", 20_240_229));

    @Test
    void toYamlMatches() throws IOException {
        List<Object> cases = new ArrayList<>(values());
        cases.addAll(List.of("a\u0085b", "a \u0085\u0085 b", "del\u007F", List.of("\u009F")));
        compare(
                cases,
                "{{ $out = toYaml . }}",
                value -> orElse(() -> Yaml.write(value).replaceFirst("\n\\z", ""), ""));
    }

    @Test
    void toYamlPrettyMatches() throws IOException {
        compare(values(), "{{ $out = toYamlPretty . }}", value -> Yaml.writePretty(value)
                .replaceFirst("\n\\z", ""));
    }

    @Test
    void theThreeFormsOfJsonMatch() throws IOException {
        compare(
                values(),
                "{{ $out = print (toJson .) (toRawJson .) (toPrettyJson .) }}",
                value -> Json.write(value) + Json.write(value, Option.RAW) + Json.write(value, Option.INDENTED));
    }

    @Test
    void toTomlMatches() throws IOException {
        List<Object> cases =
                new ArrayList<>(Stream.generate(() -> awkward.map(4)).limit(600).toList());
        cases.addAll(List.of("text", 1.0, List.of(1.0, "a"), List.of(Map.of("a", "b"))));
        compare(cases, "{{ $out = toToml . }}", value -> {
            try {
                return Toml.write(value);
            } catch (BerthException e) {
                return e.getMessage();
            }
        });
    }

    @Test
    void fromTomlMatches() throws IOException {
        compare(
                List.of(
                        "",
                        "a = 1\nb = 1.0\nc = 0xff\nd = 1e6\n[t.u]\nv = ['x', {y = true}]\n[[w]]\nz = \"\"\"\nq\"\"\"",
                        "a = ",
                        "a=1\na=2"),
                "{{ $read := fromToml . }}{{ $out = hasKey $read \"Error\" | ternary \"failed\" (toToml $read) }}",
                text -> orElse(() -> Toml.write(Toml.read(text.toString(), "x")), FAILED));
    }

    @Test
    void floatsPrintAsInGo() throws IOException {
        compare(
                Stream.generate(awkward::number).limit(1000).toList(),
                "{{ $out = printf \"%v %.3e %.0e %.2f %.0f %.4g %.12g\" . . . . . . . }}",
                value -> {
                    double number = (Double) value;
                    return String.join(
                            " ",
                            GoFloat.shortest(number),
                            GoFloat.format(number, 'e', 3),
                            GoFloat.format(number, 'e', 0),
                            GoFloat.format(number, 'f', 2),
                            GoFloat.format(number, 'f', 0),
                            GoFloat.format(number, 'g', 4),
                            GoFloat.format(number, 'g', 12));
                });
    }

    @Test
    void fromYamlReadsWhatToYamlWrites() throws IOException {
        compareReading(Stream.generate(() -> Yaml.write(Map.of("v", awkward.map(3))))
                .limit(600)
                .toList());
    }

    @Test
    void unquotedWordsMeanTheSame() throws IOException {
        List<String> documents = new ArrayList<>();
        for (String word : AwkwardValues.words()) {
            documents.add("v: " + word);
            // Helm refuses a key from 2^63 to 2^64; Berth reads it as any other large number.
            documents.add("v:\n  " + word.replace("9223372036854775808", "1").replace("FFFFFFFF", "F") + ": x");
            documents.add("v: [" + word + ", -" + word + "]");
            AwkwardValues.words().forEach(second -> documents.add("v: " + word + second));
        }
        compareReading(documents);
    }

    @Test
    void documentsAsPeopleWriteThemMeanTheSame() throws IOException {
        compareReading(List.of(
                "a: 1\na: 2",
                "a: {x: 1}\na: {z: 2}",
                "b: &b {x: 1, z: 1}\nc:\n  x: 2\n  <<: *b\n  z: 3",
                "a: &a {x: 1}\nb: &b {x: 2, z: 2}\nc:\n  <<: [*a, *b]",
                "a:\n  '<<': {x: 1}",
                "a:\n  <<: 1",
                "a: &a [*a]",
                "a: *missing",
                "&k key: 1\nb: *k",
                "a: &n 1000000\n*n : b",
                "a: !!str 1",
                "a: !!float 1",
                "a: !!int '7'",
                "a: !!int x",
                "a: !!binary aGk=",
                "a: !custom 1",
                "a: ! 1",
                "a: !!javax.script.ScriptEngineManager [x]",
                "a: !!set {x, z}",
                "? [a]\n: b",
                "a: {{ b }}",
                "a:\t1",
                "a: 1\t# note",
                "a: \"x\"\t\nb: [1,\t2]",
                "a: b\tc",
                "a:\n\tb: 1",
                "{\n\t\"a\": [\n\t\t1\n\t]\n}",
                "a: b\n \t\nc: d",
                "a:\n  b: c\n   \t# note\n  d: e",
                "a: |\n  x\n  \ty",
                "a: |\t\n  x",
                "a:\n  - b\t\n  - c",
                "a: \"x\\'z\\\\'\" # note\nb: \"\\'\"",
                "{\"a\\'b\": \"\\'\"}",
                "\"a\\'b\": c",
                "a: \"\\/\"",
                "a: \"\\q\"",
                "a: \"\\U0001F600 \\x41 \\e\\\t\"",
                "\uFEFFa: 1",
                "a: 1\r\nb: |\r\n  x\r\n  y\r\n",
                "a: 1\rb: 2",
                "a: |\n  x",
                "a: >-\n  x\n\n   y\n  z\n",
                "a: |+\n  x\n\n",
                "a: |\n   \n  x",
                "a: |\n\n  \nb: 1",
                "a: 'x'#c",
                "# only a comment",
                "---\n...\n",
                "a: 1\n---\nb: [",
                "  a: 1\nb: 2",
                "%YAML 1.1\n---\na: 1",
                "a: {b:1}",
                "a: {\"b\":1}",
                "a: [x:y, http://z]",
                "a: [x?y]",
                "a: {b: , c}",
                "a: [b, ]",
                "a: [::1]",
                "a: [x:]",
                "a: [C:, x::, {b:, c: d:}]",
                "a: {b:[c]}",
                "a: {\"b\":[c], &x d: 1, [e]: 2}",
                "a: {\"b\":[c], &x d: 1, ? e : 2}",
                "a: |#note\n  x",
                "a: >-#note\n  x",
                "a: b\n  \tc\n\n \t \t\n \t- d\ne: |\n  x\n  \ty",
                "a:\r\n  - b\r\n    \tc\r\n  - d",
                "a:\n  b\n \tc",
                "a:\n  b: c\n  \td",
                "a: b\n  \tc: d",
                "a: b\n\tc",
                "a: [b\n \tc,\n \t'd\n \te']",
                "a: b # note\n \tc",
                "a: [\n1,\n2]",
                "a: \"x\ny\"",
                "a: &a.b 1\nc: *a.b",
                "a: &a-b_c 1\nd: [*a-b_c]",
                "a: b: c",
                "a: @b",
                "a: - b",
                "a: \u0001",
                "a: \uD83D\uDE00\n\uD83D\uDE00: \"\uD83D\uDE00\"",
                "a:\n  - b\n c: d"));
    }

    private List<Object> values() {
        List<Object> values = new ArrayList<>(AwkwardValues.words());
        values.addAll(List.of("a\tb", "a\n\tb", "\ta\nb", "a\t\nb\t"));
        Stream.generate(() -> awkward.value(3)).limit(1500).forEach(values::add);
        return values;
    }

    private void compareReading(List<String> documents) throws IOException {
        compare(
                documents,
                READ_YAML,
                text -> orElse(
                        () -> Json.write(
                                Tree.of(Yaml.readValue(text.toString(), "x")).map()),
                        FAILED));
    }

    private void compare(List<?> cases, String actions, Function<Object, String> berth) throws IOException {
        Files.writeString(chart.resolve("Chart.yaml"), "{apiVersion: v2, name: oracle, version: 1.0.0}");
        Files.writeString(chart.resolve("cases.json"), Json.write(cases));
        Files.writeString(
                Files.createDirectory(chart.resolve("templates")).resolve("results.yaml"),
                "{{ range .Files.Get \"cases.json\" | fromJsonArray }}{{ $out := \"\" }}" + actions
                        + "#={{ b64enc $out }}\n{{ end }}");
        List<String> helm = Program.HELM
                .run("template", chart)
                .succeeded()
                .lines()
                .filter(line -> line.startsWith("#="))
                .map(line -> new String(Base64.getDecoder().decode(line.substring(2)), UTF_8))
                .toList();
        assertThat(helm).hasSameSizeAs(cases);
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < cases.size(); i++) {
            String ours = berth.apply(cases.get(i));
            if (!ours.equals(helm.get(i))) {
                differences.add("\ncase  " + Json.write(cases.get(i)) + "\nhelm  " + Json.write(helm.get(i))
                        + "\nberth " + Json.write(ours));
            }
        }
        differences.sort(Comparator.comparing(String::length));
        assertThat(differences.stream().limit(20))
                .as("the shortest of %d differences", differences.size())
                .isEmpty();
    }

    private static String orElse(Supplier<String> attempt, String fallback) {
        try {
            return attempt.get();
        } catch (BerthException e) {
            return fallback;
        }
    }
}
