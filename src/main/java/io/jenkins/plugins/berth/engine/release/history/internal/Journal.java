package io.jenkins.plugins.berth.engine.release.history.internal;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.ReleaseHistory;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The file of one release's history. A change appends one line, and waits for no other release. */
final class Journal {
    private static final int SPARE_LINES = 100;

    /**
     * One change.
     *
     * @param release with only the entries that are new or changed, and only those that are newly gone
     * @param removed the ids of entries that are no longer listed
     * @param notGone the ids of entries that no longer count as gone
     */
    record Line(ReleaseHistory release, List<String> removed, List<String> notGone) {
        Line {
            Objects.requireNonNull(release);
            removed = List.copyOf(removed);
            notGone = List.copyOf(notGone);
        }
    }

    private record Loaded(List<Object> version, ReleaseHistory release, int lines, boolean cutShort) {}

    private final Path file;
    private volatile SoftReference<@Nullable Loaded> loaded = new SoftReference<>(null);

    Journal(Path file) {
        this.file = file;
    }

    static void writeWhole(Path file, ReleaseHistory release) throws IOException {
        Documents.write(file, new Line(release, List.of(), List.of()));
    }

    /** What was last read or written, without a look at the file. */
    Optional<ReleaseHistory> remembered() {
        Loaded known = loaded.get();
        return known == null ? Optional.empty() : Optional.of(known.release());
    }

    synchronized Optional<ReleaseHistory> read() {
        return load().map(Loaded::release);
    }

    synchronized void write(ReleaseHistory next) throws IOException {
        Optional<Loaded> appendable = load().filter(last ->
                !last.cutShort() && last.lines() < 2 * next.entries().size() + SPARE_LINES);
        if (appendable.isPresent()) {
            Documents.append(file, between(appendable.get().release(), next));
        } else {
            writeWhole(file, next);
        }
        int lines = appendable.map(Loaded::lines).orElse(0) + 1;
        loaded = new SoftReference<>(new Loaded(version(), next, lines, false));
    }

    synchronized void delete() throws IOException {
        loaded.clear();
        Files.deleteIfExists(file);
    }

    synchronized void setAside() throws IOException {
        loaded.clear();
        Files.move(file, Path.of(file + ".damaged"), StandardCopyOption.REPLACE_EXISTING);
    }

    private Optional<Loaded> load() {
        List<Object> version;
        try {
            version = version();
        } catch (NoSuchFileException e) {
            loaded.clear();
            return Optional.empty();
        } catch (IOException e) {
            throw new BerthException("cannot read " + file.getFileName() + ": " + e);
        }
        Loaded known = loaded.get();
        if (known == null || !known.version().equals(version)) {
            loaded.clear();
            Documents.Series<Line> lines = Documents.readSeries(file, Line.class);
            known = new Loaded(
                    version, replay(lines.documents()), lines.documents().size(), lines.cutShort());
            loaded = new SoftReference<>(known);
        }
        return Optional.of(known);
    }

    private List<Object> version() throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return Arrays.asList(attributes.fileKey(), attributes.lastModifiedTime(), attributes.size());
    }

    private static Line between(ReleaseHistory last, ReleaseHistory next) {
        Map<String, Entry> unmatched = new HashMap<>();
        last.entries().forEach(entry -> unmatched.put(entry.id(), entry));
        List<Entry> changed = new ArrayList<>();
        for (Entry entry : next.entries()) {
            if (!entry.equals(unmatched.remove(entry.id()))) {
                changed.add(entry);
            }
        }
        return new Line(
                holding(next, changed, without(next.gone(), last.gone())),
                List.copyOf(unmatched.keySet()),
                List.copyOf(without(last.gone(), next.gone())));
    }

    private static ReleaseHistory replay(List<Line> lines) {
        Map<String, Entry> oldestFirst = new LinkedHashMap<>();
        Set<String> gone = new HashSet<>();
        for (Line line : lines) {
            line.removed().forEach(oldestFirst::remove);
            List<Entry> changed = line.release().entries();
            for (int at = changed.size() - 1; at >= 0; at--) {
                oldestFirst.put(changed.get(at).id(), changed.get(at));
            }
            line.notGone().forEach(gone::remove);
            gone.addAll(line.release().gone());
        }
        List<Entry> entries = new ArrayList<>(oldestFirst.values());
        Collections.reverse(entries);
        entries.sort(Entry.NEWEST_FIRST);
        return holding(lines.get(lines.size() - 1).release(), entries, gone);
    }

    private static ReleaseHistory holding(ReleaseHistory release, List<Entry> entries, Set<String> gone) {
        return new ReleaseHistory(
                release.target(),
                entries,
                release.liveId(),
                gone,
                release.refreshed(),
                release.problem(),
                release.placement(),
                release.findings());
    }

    private static Set<String> without(Set<String> all, Set<String> some) {
        return all.stream().filter(id -> !some.contains(id)).collect(Collectors.toSet());
    }
}
