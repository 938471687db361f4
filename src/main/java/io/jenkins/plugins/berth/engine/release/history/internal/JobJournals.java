package io.jenkins.plugins.berth.engine.release.history.internal;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.history.ReleaseHistory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The journals of one job's releases. It imports the single index that Berth 0.1 kept, and mends what is damaged. */
public final class JobJournals {
    private static final String ENDING = ".jsonl";

    /** Makes the histories again from the job's reports. */
    public interface Rebuilder {
        Collection<ReleaseHistory> rebuild() throws IOException;
    }

    /** Gives the history to store, or none to store nothing. It runs while nobody else changes that release. */
    public interface Update {
        Optional<ReleaseHistory> apply(Optional<ReleaseHistory> known) throws IOException;
    }

    record OldIndex(List<ReleaseHistory> releases) {
        OldIndex {
            releases = List.copyOf(releases);
        }
    }

    private final Path berth;
    private final Path folder;
    private final Path oldIndex;
    private final Map<String, Journal> journals = new ConcurrentHashMap<>();
    private final Set<String> stored = ConcurrentHashMap.newKeySet();
    private volatile boolean listed;

    /** @param berth the plugin's folder in the job's */
    public JobJournals(Path berth) {
        this.berth = berth;
        folder = berth.resolve("releases");
        oldIndex = berth.resolve("history.json");
    }

    public boolean exist() {
        return Files.isDirectory(folder) || Files.isRegularFile(oldIndex);
    }

    /** Looks at no file that it has read before, and so misses what another process has changed. */
    public List<ReleaseHistory> remembered(Rebuilder rebuilder) {
        if (!listed) {
            return all(rebuilder);
        }
        List<ReleaseHistory> releases = new ArrayList<>();
        for (String key : stored) {
            journal(key).remembered().or(() -> read(key, rebuilder)).ifPresent(releases::add);
        }
        return releases;
    }

    public List<ReleaseHistory> all(Rebuilder rebuilder) {
        try {
            importOldIndex(rebuilder);
            if (Files.isDirectory(folder)) {
                try (Stream<Path> files = Files.list(folder)) {
                    files.map(file -> String.valueOf(file.getFileName()))
                            .filter(name -> name.endsWith(ENDING))
                            .forEach(name -> stored.add(name.substring(0, name.length() - ENDING.length())));
                }
            }
        } catch (IOException e) {
            throw new BerthException("cannot read the history: " + e);
        }
        listed = true;
        return stored.stream().flatMap(key -> read(key, rebuilder).stream()).toList();
    }

    public Optional<ReleaseHistory> update(String key, Rebuilder rebuilder, Update update) throws IOException {
        importOldIndex(rebuilder);
        if (!Files.isDirectory(folder)) {
            create(rebuilder);
        }
        Journal journal = journal(key);
        synchronized (journal) {
            Optional<ReleaseHistory> next = update.apply(read(key, rebuilder));
            if (next.isPresent()) {
                journal.write(next.get());
                stored.add(key);
            }
            return next;
        }
    }

    /** Returns whether the condition held. */
    public boolean deleteIf(String key, Predicate<ReleaseHistory> condition) throws IOException {
        Journal journal = journal(key);
        synchronized (journal) {
            boolean holds = journal.read().filter(condition).isPresent();
            if (holds) {
                journal.delete();
                stored.remove(key);
            }
            return holds;
        }
    }

    private Optional<ReleaseHistory> read(String key, Rebuilder rebuilder) {
        Journal journal = journal(key);
        synchronized (journal) {
            Optional<ReleaseHistory> release;
            try {
                release = journal.read();
            } catch (Documents.DamagedException damage) {
                release = mend(key, rebuilder, damage);
            }
            if (release.isEmpty()) {
                stored.remove(key);
            }
            return release;
        }
    }

    private Optional<ReleaseHistory> mend(String key, Rebuilder rebuilder, BerthException damage) {
        try {
            Optional<ReleaseHistory> rebuilt = rebuilder.rebuild().stream()
                    .filter(release -> release.target().key().equals(key))
                    .findFirst();
            journal(key).setAside();
            if (rebuilt.isPresent()) {
                journal(key).write(rebuilt.get());
            }
            return rebuilt;
        } catch (IOException e) {
            throw new BerthException(damage.getMessage() + "; it cannot be made again: " + e);
        }
    }

    private Journal journal(String key) {
        return journals.computeIfAbsent(key, any -> new Journal(folder.resolve(key + ENDING)));
    }

    private void importOldIndex(Rebuilder rebuilder) throws IOException {
        if (!Files.exists(oldIndex)) {
            return;
        }
        synchronized (this) {
            if (!Files.exists(oldIndex)) {
                return;
            }
            Collection<ReleaseHistory> releases;
            String suffix = ".imported";
            try {
                releases =
                        Documents.read(oldIndex, OldIndex.class).orElseThrow().releases();
            } catch (Documents.DamagedException e) {
                releases = rebuilder.rebuild();
                suffix = ".damaged";
            }
            // An older plugin makes its index again from all the reports, so one that is found later is the newer.
            writeAll(folder, releases);
            Files.move(oldIndex, Path.of(oldIndex + suffix), StandardCopyOption.REPLACE_EXISTING);
            listed = false;
        }
    }

    private synchronized void create(Rebuilder rebuilder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Documents.makeFolder(berth);
            Path draft = berth.resolve("releases.tmp");
            writeAll(draft, rebuilder.rebuild());
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
            listed = false;
        }
    }

    private static void writeAll(Path into, Collection<ReleaseHistory> releases) throws IOException {
        Documents.makeFolder(into);
        for (ReleaseHistory release : releases) {
            Journal.writeWhole(into.resolve(release.target().key() + ENDING), release);
        }
    }
}
