package io.jenkins.plugins.berth.engine.chart.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.AbsoluteIri;
import com.networknt.schema.JsonNodePath;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaException;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaValidatorsConfig;
import com.networknt.schema.SpecVersion.VersionFlag;
import com.networknt.schema.ValidationMessage;
import com.networknt.schema.regex.RegularExpression;
import com.networknt.schema.resource.InputStreamSource;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.template.GoValues;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A schema in the validator's form, set up to agree with Helm: its default draft, its numbers, its patterns. */
final class CompiledSchema {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final Set<String> unfollowedReferences;
    private final JsonSchema schema;

    CompiledSchema(@Nullable Object document, String name) {
        if (!(document instanceof Map || document instanceof Boolean)) {
            throw new BerthException(name + ":1: a schema must be a JSON object");
        }
        VersionFlag draft = draft(Tree.of(document, "$schema").string());
        unfollowedReferences = SchemaReferences.confine(document, draft == VersionFlag.V4 ? "id" : "$id", name);
        SchemaValidatorsConfig config = SchemaValidatorsConfig.builder()
                .locale(Locale.ROOT)
                .preloadJsonSchema(false)
                .regularExpressionFactory(CompiledSchema::pattern)
                .schemaIdValidator((id, root, location, resolved, context) -> true)
                .build();
        try {
            schema = JsonSchemaFactory.getInstance(
                            draft, factory -> factory.schemaLoaders(loaders -> loaders.add(CompiledSchema::load)))
                    .getSchema(SchemaLocation.of(SchemaReferences.ROOT), node(document), config);
        } catch (JsonSchemaException | IllegalArgumentException e) {
            throw broken(name, e);
        }
    }

    Set<String> unfollowedReferences() {
        return unfollowedReferences;
    }

    List<Violation> violations(Map<String, Object> values, String name) {
        List<Violation> violations = new ArrayList<>();
        try {
            JsonNode tree = node(values);
            BoundedValidation bounded =
                    new BoundedValidation(schema.createExecutionContext().getExecutionConfig(), tree, name);
            for (ValidationMessage message : schema.validate(bounded, tree)) {
                violations.add(violation(message));
            }
        } catch (JsonSchemaException | IllegalArgumentException e) {
            throw broken(name, e);
        } catch (StackOverflowError e) {
            throw new BerthException(name + ": a $ref leads back to itself without end");
        }
        return violations.isEmpty()
                ? violations
                : violations.stream()
                        .distinct()
                        .sorted(Comparator.comparing(violation -> Assignment.spell(violation.path())))
                        .toList();
    }

    private static Violation violation(ValidationMessage message) {
        if (message.getType().equals("type")
                && message.getArguments()[1].toString().contains("unknown")) {
            throw new JsonSchemaException("#" + message.getSchemaLocation().getFragment() + " names no JSON type");
        }
        JsonNodePath location = message.getInstanceLocation();
        List<Object> path = new ArrayList<>();
        for (int i = 0; i < location.getNameCount(); i++) {
            path.add(location.getElement(i));
        }
        return switch (message.getType()) {
            case "type" ->
                new Violation(
                        path, "must be of type " + message.getArguments()[1] + ", not " + message.getArguments()[0]);
            case "required" -> new Violation(below(path, message), "is required");
            case "additionalProperties" -> new Violation(below(path, message), "is not a key that the schema allows");
            default -> new Violation(path, message.getError());
        };
    }

    private static List<Object> below(List<Object> path, ValidationMessage message) {
        return Stream.concat(path.stream(), Stream.of(message.getProperty())).toList();
    }

    private static VersionFlag draft(String address) {
        if (address.contains("draft-04")) {
            return VersionFlag.V4;
        }
        if (address.contains("draft-06")) {
            return VersionFlag.V6;
        }
        if (address.contains("draft-07")) {
            return VersionFlag.V7;
        }
        return address.contains("2019-09") ? VersionFlag.V201909 : VersionFlag.V202012;
    }

    /** Answers every request for another document, so that the validator's own loaders are never asked. */
    private static InputStreamSource load(AbsoluteIri address) {
        if (!address.toString().equals(SchemaReferences.ANYTHING)) {
            throw new JsonSchemaException("it refers to " + address + ", outside itself");
        }
        return () -> new ByteArrayInputStream("{}".getBytes(UTF_8));
    }

    private static RegularExpression pattern(String expression) {
        try {
            return GoValues.regex(expression)::test;
        } catch (BerthException e) {
            throw new JsonSchemaException(e.getMessage());
        }
    }

    private static JsonNode node(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            ObjectNode object = NODES.objectNode();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                object.set(entry.getKey().toString(), node(entry.getValue()));
            }
            return object;
        }
        if (value instanceof List<?> list) {
            ArrayNode array = NODES.arrayNode();
            for (Object item : list) {
                array.add(node(item));
            }
            return array;
        }
        if (value instanceof Double number) {
            // A values file has only doubles, and 3.0 is an integer to a schema.
            return number == Math.rint(number)
                    ? integer(BigDecimal.valueOf(number).toBigInteger())
                    : NODES.numberNode(number);
        }
        if (value instanceof Number number) {
            return integer(BigInteger.valueOf(number.longValue()));
        }
        if (value instanceof Boolean flag) {
            return NODES.booleanNode(flag);
        }
        return value == null ? NODES.nullNode() : NODES.textNode(value.toString());
    }

    private static JsonNode integer(BigInteger value) {
        return value.bitLength() < Long.SIZE ? NODES.numberNode(value.longValue()) : NODES.numberNode(value);
    }

    private static BerthException broken(String name, RuntimeException e) {
        return new BerthException(name + ": the schema is not valid: " + e.getMessage(), e);
    }
}
