package io.jenkins.plugins.berth.engine.chart.pack;

import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The real GnuPG with a home of its own. It has one key, which is locked with {@link #PASSPHRASE}. */
public record GnuPg(Path home) implements AutoCloseable {
    public static final String PASSPHRASE = "open sesame";

    /** The algorithm is {@code future-default} or {@code rsa2048}, say. */
    public static GnuPg withKey(Path home, String owner, String algorithm) throws IOException {
        Files.createDirectories(
                home, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Files.writeString(home.resolve("gpg-agent.conf"), "s2k-count 65536\n");
        GnuPg gpg = new GnuPg(home);
        gpg.run("--quick-generate-key", owner, algorithm).succeeded();
        return gpg;
    }

    public Outcome run(Object... args) {
        List<Object> all = new ArrayList<>(List.of(
                "--homedir", home, "--batch", "--yes", "--pinentry-mode", "loopback", "--passphrase", PASSPHRASE));
        all.addAll(List.of(args));
        return Program.GPG.run(all.toArray());
    }

    /** Runs an export into a file of this name. */
    public Path export(String name, Object... args) {
        run(Stream.concat(Stream.of("--output", home.resolve(name)), Stream.of(args))
                        .toArray())
                .succeeded();
        return home.resolve(name);
    }

    public String fingerprint() {
        return run("--list-keys", "--with-colons").succeeded().replaceFirst("(?s).*?fpr:+(\\w+):.*", "$1");
    }

    @Override
    public void close() {
        Program.GPGCONF.run("--homedir", home, "--kill", "gpg-agent").succeeded();
    }
}
