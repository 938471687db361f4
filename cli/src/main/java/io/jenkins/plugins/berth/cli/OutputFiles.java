package io.jenkins.plugins.berth.cli;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the files that flags such as {@code --junit} ask for. */
public final class OutputFiles {
    private OutputFiles() {}

    /** Makes the folders above it, too. */
    public static void write(Path file, String text) {
        try {
            Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new BerthException("cannot write " + file + ": " + e.getMessage(), e);
        }
    }
}
