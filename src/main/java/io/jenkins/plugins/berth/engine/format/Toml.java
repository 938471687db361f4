package io.jenkins.plugins.berth.engine.format;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** TOML as Helm's {@code toToml} and {@code fromToml} write and read it. */
public final class Toml {
    private Toml() {}

    /** Reads a document. Integers are Longs; dates and times stay text. */
    public static Map<String, Object> read(String text, String name) {
        return TomlReader.read(text, name);
    }

    /** Writes a document. The {@link BerthException} for data that TOML cannot hold has the text that Helm prints. */
    public static String write(@Nullable Object value) {
        return TomlWriter.write(value);
    }
}
