package io.jenkins.plugins.berth.engine.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds plain data from Jackson's tokens. Its object mapper would cost more to start than a render takes. */
final class JsonReader {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Limits.CHARACTERS)
                    .build())
            .build();
    private static final String UNFINISHED = "unexpected end of JSON input";

    private final JsonParser parser;
    private final String name;
    private final Numbers numbers;

    private JsonReader(JsonParser parser, String name, Numbers numbers) {
        this.parser = parser;
        this.name = name;
        this.numbers = numbers;
    }

    static @Nullable Object read(String text, String name, Numbers numbers) {
        Limits.checkInput(text, name);
        try (JsonParser parser = FACTORY.createParser(Utf8.withoutByteOrderMark(text))) {
            return new JsonReader(parser, name, numbers).document();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable Object document() {
        try {
            if (parser.nextToken() == null) {
                throw error(UNFINISHED);
            }
            Object value = value(0);
            if (parser.nextToken() != null) {
                throw error("unexpected text after the JSON value");
            }
            return value;
        } catch (JsonEOFException e) {
            throw error(UNFINISHED);
        } catch (IOException e) {
            // Jackson's message quotes the input, which may be a secret.
            throw error("invalid JSON near column " + parser.currentLocation().getColumnNr()
                    + "; look for a comment, a stray comma or missing quotes");
        }
    }

    private @Nullable Object value(int depth) throws IOException {
        if (depth > Limits.DEPTH) {
            throw error(Limits.TOO_DEEP);
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(depth + 1);
            case START_ARRAY -> array(depth + 1);
            case VALUE_STRING -> parser.getText();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number();
            default -> null;
        };
    }

    private Object number() throws IOException {
        if (numbers == Numbers.EXACT
                && parser.hasToken(JsonToken.VALUE_NUMBER_INT)
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return parser.getLongValue();
        }
        double value = Double.parseDouble(parser.getText());
        if (Double.isInfinite(value)) {
            throw error("a number is out of range");
        }
        return value;
    }

    private Map<String, @Nullable Object> object(int depth) throws IOException {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            object.put(key, value(depth));
        }
        return object;
    }

    private List<@Nullable Object> array(int depth) throws IOException {
        List<@Nullable Object> array = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            array.add(value(depth));
        }
        return array;
    }

    private BerthException error(String cause) {
        return new BerthException(name + ":" + parser.currentLocation().getLineNr() + ": " + cause);
    }
}
