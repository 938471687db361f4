package io.jenkins.plugins.berth.engine.format;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON as Go's {@code encoding/json} reads and writes it. Bad input throws a {@link BerthException} that reads
 * {@code name:line: cause}.
 */
public final class Json {
    /** Departures from {@code json.Marshal}, which sorts keys, escapes {@code < > &} and writes one line. */
    public enum Option {
        /** Keys keep the order of their map, as the fields of a struct do. */
        INSERTION_ORDER,
        /** {@code < > &} stay as they are. */
        RAW,
        /** One value a line, indented by two spaces. */
        INDENTED
    }

    private Json() {}

    /** Reads any value. Integers are Longs. */
    public static @Nullable Object read(String text, String name) {
        return JsonReader.read(text, name, Numbers.EXACT);
    }

    /** Reads an object. Integers are Longs. */
    public static Map<String, Object> readMap(String text, String name) {
        Object value = read(text, name);
        if (!(value instanceof Map)) {
            throw new BerthException(name + ":1: expected a JSON object");
        }
        return new Tree(value).map();
    }

    /** Reads as {@code fromJson} does: every number is a Double. */
    public static @Nullable Object readValue(String text, String name) {
        return JsonReader.read(text, name, Numbers.DOUBLES);
    }

    /** Writes plain data, byte arrays (as base64) and {@link Marshalled} values, with no final line break. */
    public static String write(@Nullable Object value, Option... options) {
        return JsonWriter.write(value, options);
    }
}
