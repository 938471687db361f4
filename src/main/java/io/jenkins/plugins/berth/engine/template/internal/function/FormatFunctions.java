package io.jenkins.plugins.berth.engine.template.internal.function;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Toml;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.template.internal.eval.Arguments;
import io.jenkins.plugins.berth.engine.template.internal.eval.Builtin;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.PlainData;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedList;
import io.jenkins.plugins.berth.engine.template.internal.value.TypedMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** YAML, JSON and TOML. As in Helm, only the {@code must} forms fail; the others put an error into their result. */
public enum FormatFunctions implements Builtin {
    TO_YAML("toYaml(any)"),
    MUST_TO_YAML("mustToYaml(any)"),
    TO_YAML_PRETTY("toYamlPretty(any)"),
    FROM_YAML("fromYaml(string)"),
    FROM_YAML_ARRAY("fromYamlArray(string)"),
    TO_JSON("toJson(any)"),
    MUST_TO_JSON("mustToJson(any)"),
    TO_PRETTY_JSON("toPrettyJson(any)"),
    MUST_TO_PRETTY_JSON("mustToPrettyJson(any)"),
    TO_RAW_JSON("toRawJson|mustToRawJson(any)"),
    FROM_JSON("fromJson(string)"),
    FROM_JSON_ARRAY("fromJsonArray(string)"),
    MUST_FROM_JSON("mustFromJson(string)"),
    TO_TOML("toToml(any)"),
    MUST_TO_TOML("mustToToml(any)"),
    FROM_TOML("fromToml(string)");

    private final String declaration;

    FormatFunctions(String declaration) {
        this.declaration = declaration;
    }

    @Override
    public String declaration() {
        return declaration;
    }

    @Override
    public @Nullable Object call(Arguments call) {
        try {
            return convert(call);
        } catch (BerthException failure) {
            return switch (this) {
                case TO_YAML, TO_YAML_PRETTY, TO_JSON, TO_PRETTY_JSON, TO_TOML -> unwritable(failure);
                case FROM_YAML, FROM_JSON, FROM_TOML -> new LinkedHashMap<>(Map.of("Error", failure.getMessage()));
                case FROM_YAML_ARRAY, FROM_JSON_ARRAY -> new ArrayList<>(List.of(failure.getMessage()));
                default -> throw failure;
            };
        }
    }

    private @Nullable Object convert(Arguments call) {
        return switch (this) {
            case TO_YAML, MUST_TO_YAML -> mustToYaml(call.value(0));
            case TO_YAML_PRETTY -> withoutLineBreak(Yaml.writePretty(PlainData.forPrettyYaml(call.value(0))));
            case TO_JSON, MUST_TO_JSON -> Json.write(PlainData.of(call.value(0)));
            case TO_PRETTY_JSON, MUST_TO_PRETTY_JSON -> Json.write(PlainData.of(call.value(0)), Json.Option.INDENTED);
            case TO_RAW_JSON -> Json.write(PlainData.of(call.value(0)), Json.Option.RAW);
            case TO_TOML, MUST_TO_TOML -> Toml.write(PlainData.of(call.value(0)));
            case FROM_YAML -> expect(GoTypes.MAP, Yaml.readValue(call.string(0), "yaml"), new LinkedHashMap<>());
            case FROM_YAML_ARRAY -> expect(GoTypes.LIST, Yaml.readValue(call.string(0), "yaml"), new ArrayList<>());
            case FROM_JSON -> expect(GoTypes.MAP, Json.readValue(call.string(0), "json"), TypedMap.nil());
            case FROM_JSON_ARRAY ->
                expect(GoTypes.LIST, Json.readValue(call.string(0), "json"), TypedList.nil(GoTypes.ANY));
            case MUST_FROM_JSON -> Json.readValue(call.string(0), "json");
            case FROM_TOML -> Toml.read(call.string(0), "toml");
        };
    }

    public static String toYaml(@Nullable Object value) {
        try {
            return mustToYaml(value);
        } catch (BerthException failure) {
            return TO_YAML.unwritable(failure);
        }
    }

    private static String mustToYaml(@Nullable Object value) {
        return withoutLineBreak(Yaml.write(PlainData.of(value)));
    }

    /** Only what Helm's encoders refuse is passed over. A value beyond our limits must not vanish from a manifest. */
    private String unwritable(BerthException failure) {
        if (!failure.getMessage().matches("(?s)(json|yaml|toml): .*")) {
            throw failure;
        }
        return this == TO_TOML ? failure.getMessage() : "";
    }

    private static String withoutLineBreak(String text) {
        return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
    }

    /** Charts print and match on these messages, so they are Helm's. */
    private Object expect(String type, @Nullable Object value, Object forNull) {
        if (value == null || GoTypes.name(value).equals(type)) {
            return value == null ? forNull : value;
        }
        String found =
                switch (GoTypes.kind(value)) {
                    case "map" -> "object";
                    case "slice" -> "array";
                    case "float64" -> "number";
                    default -> GoTypes.kind(value);
                };
        String stage =
                this == FROM_YAML || this == FROM_YAML_ARRAY ? "error unmarshaling JSON: while decoding JSON: " : "";
        throw new BerthException(stage + "json: cannot unmarshal " + found + " into Go value of type " + type);
    }
}
