package io.jenkins.plugins.berth.engine.inventory;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a JSON object, keeping the lines of its keys. */
final class JsonDocument {
    private JsonDocument() {}

    /** Empty if the text is not a JSON object. It may still be YAML, whose reader then names what is wrong. */
    static Optional<Mapping> read(Source source) {
        if (!source.text().stripLeading().startsWith("{")) {
            return Optional.empty();
        }
        JsonFactory json = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(Limits.DEPTH)
                        .build())
                .build();
        try (JsonParser parser = json.createParser(source.text())) {
            parser.nextToken();
            Mapping top = object(parser, source);
            return parser.nextToken() == null ? Optional.of(top) : Optional.empty();
        } catch (IOException notJson) {
            return Optional.empty();
        }
    }

    private static Mapping object(JsonParser parser, Source source) throws IOException {
        Mapping mapping = new Mapping();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            Place place = source.at(parser.currentTokenLocation().getLineNr());
            String key = text(parser, source);
            parser.nextToken();
            mapping.put(new Mapping.Entry(key, value(parser, source), place));
        }
        return mapping;
    }

    private static @Nullable Object value(JsonParser parser, Source source) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser, source);
            case START_ARRAY -> {
                List<Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(value(parser, source));
                }
                yield items;
            }
            case VALUE_NUMBER_INT -> YamlScalars.narrowed(parser.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> text(parser, source);
        };
    }

    private static String text(JsonParser parser, Source source) throws IOException {
        String text = parser.getText();
        Source.requireUtf8(text, source.at(parser.currentTokenLocation().getLineNr()));
        return text;
    }
}
