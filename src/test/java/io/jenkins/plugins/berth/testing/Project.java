package io.jenkins.plugins.berth.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A directory of files that a test writes as a user would. */
public record Project(Path directory) {
    /** Writes a file, and returns its path. */
    public Path write(String name, String text) {
        try {
            Path file = directory.resolve(name);
            Files.createDirectories(file.resolveSibling(""));
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the files of a text in which a line {@code >> name} starts each. */
    public Project writeAll(String files) {
        for (String file : files.split("(?m)^>> ")) {
            if (!file.isBlank()) {
                write(file.substring(0, file.indexOf('\n')), file.substring(file.indexOf('\n') + 1));
            }
        }
        return this;
    }

    public Path script(String name, String body) {
        Path file = write(name, "#!/bin/sh\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    public String read(String name) {
        try {
            return Files.readString(directory.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A PATH on which these programs come before the system's. */
    public static String pathWith(Program... programs) {
        return Stream.of(programs)
                        .map(program -> program.path().getParent() + File.pathSeparator)
                        .collect(Collectors.joining())
                + System.getenv("PATH");
    }
}
