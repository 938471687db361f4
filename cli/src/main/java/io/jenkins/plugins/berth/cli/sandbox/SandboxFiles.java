package io.jenkins.plugins.berth.cli.sandbox;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The layout of a sandbox's directory. Everything but the lock and the logs ends with the cluster. */
record SandboxFiles(Path directory) {
    Path lock() {
        return directory.resolve("sandbox.lock");
    }

    Path kubeconfig() {
        return directory.resolve("kubeconfig");
    }

    Path log(String program) {
        return directory.resolve("logs").resolve(program + ".log");
    }

    /** Keys, data and process ids; readable by the owner alone. */
    Path cluster() {
        return directory.resolve("cluster");
    }

    /** Holds the process id of the last API server that was found ready. */
    Path ready() {
        return cluster().resolve("ready");
    }

    /** Why the supervisor gave up. */
    Path failure() {
        return cluster().resolve("failure");
    }

    PidFile pidFile(String program) {
        return new PidFile(cluster().resolve(program + ".pid"), cluster().toString());
    }

    boolean exists() {
        return Files.exists(lock());
    }

    /** A sandbox overwrites and deletes files, so it never moves in with somebody else's. */
    void claimDirectory() throws IOException {
        if (Files.exists(directory) && !Files.isDirectory(directory)) {
            throw new BerthException(directory + " is not a directory; choose another place with --dir");
        }
        Files.createDirectories(directory);
        try (Stream<Path> entries = Files.list(directory)) {
            if (entries.findAny().isPresent() && !exists()) {
                throw new BerthException(
                        directory + " holds files that are not a sandbox's; choose an empty directory with --dir");
            }
        }
    }

    void createCluster() throws IOException {
        Path logs = directory.resolve("logs");
        deleteTree(logs);
        Files.createDirectory(logs);
        Files.createDirectory(
                cluster(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    void deleteCluster() throws IOException {
        Files.deleteIfExists(kubeconfig());
        deleteTree(cluster());
    }

    /** Writes a file that only its owner can read and that nobody sees half written. */
    void write(Path file, String text) throws IOException {
        Path draft = Files.writeString(Files.createTempFile(cluster(), "draft", null), text);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    static void deleteTree(Path root) throws IOException {
        if (Files.exists(root)) {
            PathUtils.deleteDirectory(root);
        }
    }
}
