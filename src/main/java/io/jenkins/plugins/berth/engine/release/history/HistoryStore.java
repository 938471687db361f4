package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The histories of all jobs. Keep one: it serialises writes, and remembers the indexes that it has read. */
public final class HistoryStore {
    /** All that the history pages of one job list. */
    record Index(List<ReleaseHistory> releases) {
        Index {
            releases = List.copyOf(releases);
        }
    }

    private record Remembered(List<Object> version, Index index) {}

    private final Map<Path, SoftReference<Remembered>> remembered = new ConcurrentHashMap<>();

    /**
     * The history of the job that has these folders. All of it is in them, so it follows a job that is moved.
     *
     * @param builds has a folder for each build, named by its number
     */
    public JobHistory of(Supplier<Path> job, Supplier<Path> builds) {
        return new JobHistory(this, new ReportFiles(job, builds));
    }

    Optional<Index> read(Path file) {
        List<Object> version;
        try {
            version = versionOf(file);
        } catch (NoSuchFileException e) {
            remembered.remove(file);
            return Optional.empty();
        } catch (IOException e) {
            throw new BerthException("cannot read " + file.getFileName() + ": " + e);
        }
        Optional<Index> unchanged = Optional.ofNullable(remembered.get(file))
                .map(SoftReference::get)
                .filter(known -> known.version().equals(version))
                .map(Remembered::index);
        if (unchanged.isPresent()) {
            return unchanged;
        }
        Optional<Index> index = Documents.read(file, Index.class);
        index.ifPresent(read -> remembered.put(file, new SoftReference<>(new Remembered(version, read))));
        return index;
    }

    void write(Path file, Index index) throws IOException {
        Documents.write(file, index);
        remembered.put(file, new SoftReference<>(new Remembered(versionOf(file), index)));
    }

    private static List<Object> versionOf(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return Arrays.asList(attributes.fileKey(), attributes.lastModifiedTime(), attributes.size());
    }
}
