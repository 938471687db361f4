package io.jenkins.plugins.berth.engine.chart.pack.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Utf8;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads files with clear errors, and writes files and folders so that they appear whole or not at all. */
public final class WholeFiles {
    private static final long LARGEST_READ = 256L * 1024 * 1024;
    /** A file lock excludes other processes only. */
    private static final Object IN_THIS_PROCESS = new Object();

    private WholeFiles() {}

    public static byte[] read(Path file) {
        return readIfPresent(file).orElseThrow(() -> new BerthException("there is no file " + file));
    }

    public static Optional<byte[]> readIfPresent(Path file) {
        try {
            if (Files.size(file) > LARGEST_READ) {
                throw new BerthException(file + " is over the limit of " + (LARGEST_READ >> 20) + " MiB");
            }
            return Optional.of(Files.readAllBytes(file));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure("read", file, e);
        }
    }

    public static Optional<String> textIfPresent(Path file) {
        return readIfPresent(file).map(bytes -> Utf8.decode(bytes, file.toString()));
    }

    public static void write(Path file, byte[] content) {
        try {
            replace(file, Files.createFile(draftBeside(file)), content);
        } catch (IOException e) {
            throw failure("write", file, e);
        }
    }

    /**
     * Rewrites a file of settings, readable only by its owner, while no other Berth does. A link to it stays a link.
     *
     * @param change is given the text, which is empty if there is no such file
     */
    public static void changeSettings(Path file, UnaryOperator<String> change) {
        synchronized (IN_THIS_PROCESS) {
            try {
                Path target = Files.exists(file) ? file.toRealPath() : file;
                Path folder = folderFor(target);
                Path lock = folder.resolve(String.valueOf(target.getFileName()).replaceFirst("\\.\\w+$", "") + ".lock");
                try (FileChannel channel =
                        FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    channel.lock();
                    byte[] changed =
                            change.apply(textIfPresent(file).orElse("")).getBytes(UTF_8);
                    replace(target, Files.createTempFile(folder, ".berth-", ".part"), changed);
                }
            } catch (IOException e) {
                throw failure("write", file, e);
            }
        }
    }

    /** Makes a folder with these files, by their relative paths. It must be absent or empty. */
    public static void writeFolder(Path folder, Map<String, byte[]> files) {
        try {
            if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS) && !isEmptyFolder(folder)) {
                throw new BerthException(folder + " already exists");
            }
            Path draft = Files.createDirectory(draftBeside(folder));
            try {
                for (Map.Entry<String, byte[]> file : files.entrySet()) {
                    Path path = draft.resolve(file.getKey()).normalize();
                    if (!path.startsWith(draft)) {
                        throw new BerthException(file.getKey() + " lies outside " + folder);
                    }
                    folderFor(path);
                    Files.write(path, file.getValue());
                }
                Files.move(draft, folder, StandardCopyOption.REPLACE_EXISTING);
            } finally {
                discard(draft);
            }
        } catch (IOException | InvalidPathException e) {
            throw failure("write", folder, e);
        }
    }

    public static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw failure("delete", file, e);
        }
    }

    /** What a folder holds, by name; nothing if it is absent. */
    public static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw failure("read", folder, e);
        }
    }

    private static boolean isEmptyFolder(Path folder) {
        return Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                && list(folder).isEmpty();
    }

    private static void replace(Path file, Path draft, byte[] content) throws IOException {
        try {
            Files.move(Files.write(draft, content), file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static Path draftBeside(Path path) throws IOException {
        return folderFor(path).resolve(".berth-" + UUID.randomUUID() + ".part");
    }

    private static Path folderFor(Path path) throws IOException {
        Path folder = path.toAbsolutePath().resolveSibling("");
        return (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).toRealPath();
    }

    private static void discard(Path draft) throws IOException {
        if (Files.exists(draft)) {
            try (Stream<Path> paths = Files.walk(draft)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    private static BerthException failure(String verb, Path file, Exception cause) {
        String reason = cause.getMessage();
        if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (cause instanceof FileAlreadyExistsException) {
            reason = "a file is where a folder should be";
        } else if (cause instanceof FileSystemException failure && failure.getReason() != null) {
            reason = failure.getReason();
        }
        return new BerthException("cannot " + verb + " " + file + ": " + reason, cause);
    }
}
