package io.jenkins.plugins.berth.engine.chart.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesSchemaTest {
    private final List<String> warnings = new ArrayList<>();

    @Test
    void aViolationNamesFileLineAndPathButNoValue() {
        String schema =
                """
                {additionalProperties: false, required: [name], properties: {
                  replicas: {type: integer}, mode: {enum: [a]}, ports: {items: {properties: {key: {pattern: '^x'}}}}}}
                """;

        assertThat(check(schema, "replicas: hunter2\nports:\n  - key: hunter2\nmode: hunter2\ntypo: hunter2"))
                .containsExactly(
                        "prod.yaml:4: mode: does not have a value in the enumeration [\"a\"]",
                        "name: is required",
                        "prod.yaml:3: ports[0].key: does not match the regex pattern ^x",
                        "prod.yaml:1: replicas: must be of type integer, not string",
                        "prod.yaml:5: typo: is not a key that the schema allows");
    }

    @Test
    void aSubchartsViolationIsFoundWhereTheUserSetIt() {
        ValueOrigins origins = ValueOrigins.ofFile("v.yaml", "db: {port: x}\nglobal: {zone: 1}");

        assertThat(new Violation(List.of("port"), "bad").describe(List.of("db"), origins))
                .isEqualTo("v.yaml:1: db.port: bad");
        assertThat(new Violation(List.of("global", "zone"), "bad").describe(List.of("db"), origins))
                .isEqualTo("v.yaml:2: db.global.zone: bad");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "http://json-schema.org/schema#",
                "https://json-schema.org/draft-07/schema#",
                "http://json-schema.org/draft-04/schema",
                "http://json-schema.org/draft-06/schema#",
                "https://json-schema.org/draft/2019-09/schema",
                "https://json-schema.org/draft/2020-12/schema"
            })
    void wholeNumbersAreIntegersInEveryDraft(String draft) {
        String schema =
                "{$schema: '" + draft + "', id: '#root', definitions: {count: {type: integer, enum: [1000000]}},"
                        + " properties: {a: {$ref: '#/definitions/count', $id: '#/properties/a'}, b: {type: integer}}}";

        assertThat(check(schema, "a: 1000000\nb: 1e30")).isEmpty();
        assertThat(check(schema, "a: 1.5")).isNotEmpty();
    }

    @Test
    void formatsAreEnforcedOnlyUpToDraftSevenAsInHelm() {
        String properties = "properties: {a: {format: ipv4}}}";

        assertThat(check("{$schema: 'http://json-schema.org/draft-07/schema#', " + properties, "a: x"))
                .hasSize(1);
        assertThat(check("{" + properties, "a: x")).isEmpty();
    }

    @Test
    void aReferenceToAnAddressIsNotFollowedAndSaysSo() {
        try (WebServer server = WebServer.start()) {
            String schema =
                    "{$schema: '%1$s/meta', $id: '%1$s/root.json', properties: {default: {$ref: '%1$s/k8s.json#/definitions/x'},"
                            + " b: {$ref: 'other.json'}, c: {$ref: 'root.json#/$defs/s'}}, $defs: {s: {type: string}}}";

            assertThat(check(schema.replace("%1$s", server.url("")), "default: 1\nb: 1\nc: 1"))
                    .containsExactly("prod.yaml:3: c: must be of type string, not integer");
            assertThat(warnings).hasSize(2).first().asString().contains(server.url("/k8s.json"), "not checked");
            assertThat(server.seen()).isEmpty();
        }
    }

    @Test
    void noReferenceReadsAFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("other.json"), "{}");

        for (String keyword : List.of("$ref", "$dynamicRef")) {
            for (String target :
                    List.of(file.toUri().toString(), file.toString(), "other.json", "classpath:draft-07/schema")) {
                assertThatThrownBy(() -> check("{" + keyword + ": '" + target + "'}", "a: 1"))
                        .isInstanceOf(BerthException.class)
                        .hasMessageStartingWith("values.schema.json: ");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[]",
                "{$ref: '#'}",
                "{$ref: '#/nowhere'}",
                "{properties: {a: {pattern: '(?=x)'}}}",
                "{properties: {a: {pattern: '((a{1000}){1000}){1000}'}}}",
                "{properties: {a: {minimum: x}}}",
                "{allOf: 1}",
                "{type: Object}"
            })
    void aBrokenSchemaIsOneClearError(String schema) {
        assertThatThrownBy(() -> check(schema, "a: b"))
                .isInstanceOf(BerthException.class)
                .hasMessageStartingWith("values.schema.json:");
    }

    @Test
    void referencesThatMultiplyTheWorkAreRefused() {
        String levels = IntStream.range(0, 40)
                .mapToObj(i ->
                        "d%d: {allOf: [{$ref: '#/$defs/d%d'}, {$ref: '#/$defs/d%d'}]}, ".formatted(i, i + 1, i + 1))
                .collect(Collectors.joining());

        assertThatThrownBy(() -> check("{$ref: '#/$defs/d0', $defs: {" + levels + "d40: {}}}", "a: b"))
                .hasMessage("values.schema.json: checking the values takes more than the limit of 100400 steps");
    }

    private List<String> check(String schemaAsYaml, String values) {
        byte[] schema = Json.write(Yaml.readValue(schemaAsYaml, "schema")).getBytes(UTF_8);
        return ValuesSchema.violations(
                        schema,
                        "values.schema.json",
                        Yaml.readValues(values, "prod.yaml"),
                        Events.toLines(warnings::add))
                .stream()
                .map(violation -> violation.describe(List.of(), ValueOrigins.ofFile("prod.yaml", values)))
                .toList();
    }
}
