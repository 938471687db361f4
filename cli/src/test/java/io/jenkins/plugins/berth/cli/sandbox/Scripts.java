package io.jenkins.plugins.berth.cli.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Writes shell scripts that stand in for programs. */
final class Scripts {
    private Scripts() {}

    static Path write(Path folder, String name, String body) throws IOException {
        Path script = Files.writeString(Files.createDirectories(folder).resolve(name), "#!/bin/sh\n" + body + "\n");
        return Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
