package io.jenkins.plugins.berth.cli;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code -o} flag, as a mixin. */
public final class OutputOptions {
    private enum Format {
        TABLE,
        JSON,
        YAML;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "table (the default), json or yaml.")
    private Format format = Format.TABLE;

    /** Prints the text, which brings its own line breaks, or the plain data; JSON keeps the order of its maps. */
    public void print(PrintWriter out, Supplier<String> text, Supplier<? extends @Nullable Object> data) {
        out.print(
                switch (format) {
                    case TABLE -> text.get();
                    case JSON -> Json.write(data.get(), Json.Option.INSERTION_ORDER) + "\n";
                    case YAML -> Yaml.write(data.get());
                });
    }
}
