package io.jenkins.plugins.berth.engine.chart.manifests.internal;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Utf8;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** The files that a user names, from the directory that the user works in. */
public final class UserFiles {
    private static final int LIMIT_MIB = 64;
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private final Path home;

    public UserFiles(Path workingDirectory) {
        home = workingDirectory.toAbsolutePath().normalize();
    }

    public Path home() {
        return home;
    }

    /** The name for messages. */
    public String shown(Path file) {
        String name = (file.startsWith(home) ? home.relativize(file) : file).toString();
        return name.isEmpty() ? "." : name.replace(File.separatorChar, '/');
    }

    /** Empty if there is no such file or directory. */
    public static Optional<Path> existing(Path directory, String name) {
        try {
            return Optional.of(directory.resolve(name).normalize()).filter(Files::exists);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** What a name or a glob finds, in the order of the paths. {@code **} stands for any number of directories. */
    public List<Path> matching(Path directory, String pattern) {
        Optional<Path> named = existing(directory, pattern);
        Matcher wildcard = WILDCARD.matcher(pattern);
        if (named.isPresent() || !wildcard.find()) {
            return named.stream().toList();
        }
        int start = pattern.lastIndexOf('/', wildcard.start()) + 1;
        List<Path> found =
                existing(directory, pattern.substring(0, start)).stream().toList();
        for (String step : pattern.substring(start).split("/")) {
            found = found.stream()
                    .filter(Files::isDirectory)
                    .flatMap(parent -> step(parent, step))
                    .distinct()
                    .toList();
        }
        return found.stream().sorted(Comparator.comparing(Path::toString)).toList();
    }

    private Stream<Path> step(Path parent, String step) {
        if (step.equals("**")) {
            return tree(parent).stream();
        }
        if (!WILDCARD.matcher(step).find()) {
            return existing(parent, step).stream();
        }
        try {
            PathMatcher matcher = parent.getFileSystem().getPathMatcher("glob:" + step);
            return children(parent).stream().filter(child -> matcher.matches(child.getFileName()));
        } catch (PatternSyntaxException e) {
            throw new BerthException(step + " is not a valid glob: " + e.getDescription(), e);
        }
    }

    /** A directory and all that is below it, without what is hidden and without following links to directories. */
    public List<Path> tree(Path directory) {
        List<Path> all = new ArrayList<>(List.of(directory));
        for (Path child : children(directory)) {
            if (!name(child).startsWith(".")) {
                all.addAll(Files.isDirectory(child) && !Files.isSymbolicLink(child) ? tree(child) : List.of(child));
            }
        }
        return all;
    }

    public List<Path> children(Path directory) {
        try (Stream<Path> children = Files.list(directory)) {
            return children.sorted(Comparator.comparing(Path::toString)).toList();
        } catch (IOException e) {
            throw unreadable(directory, e);
        }
    }

    public static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    public static Path parent(Path file) {
        return Objects.requireNonNull(file.getParent());
    }

    public String text(Path file) {
        return Utf8.decode(bytes(file), shown(file));
    }

    public byte[] bytes(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            return limited(input, shown(file));
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    public static byte[] limited(InputStream input, String name) throws IOException {
        byte[] bytes = input.readNBytes(LIMIT_MIB << 20);
        if (input.read() >= 0) {
            throw new BerthException(name + ": larger than the limit of " + LIMIT_MIB + " MiB");
        }
        return bytes;
    }

    private BerthException unreadable(Path file, IOException failure) {
        String cause = failure instanceof NoSuchFileException
                ? "no such file"
                : failure instanceof AccessDeniedException
                        ? "permission denied"
                        : "cannot be read: " + failure.getMessage();
        return new BerthException(shown(file) + ": " + cause, failure);
    }
}
