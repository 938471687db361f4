package io.jenkins.plugins.berth.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A new key from the real age, for files that the real sops encrypts. */
public record AgeKey(String secret, String recipient) {
    public static AgeKey generate() {
        List<String> lines = Program.AGE_KEYGEN.run().succeeded().lines().toList();
        return new AgeKey(lines.get(2), lines.get(1).replace("# public key: ", ""));
    }

    /** Encrypts the file in place. */
    public Path encrypt(Path file, String... options) {
        List<Object> arguments = new ArrayList<>(List.of("encrypt", "--in-place", "--age", recipient));
        arguments.addAll(List.of(options));
        arguments.add(file);
        Program.SOPS.run(arguments.toArray()).succeeded();
        return file;
    }
}
