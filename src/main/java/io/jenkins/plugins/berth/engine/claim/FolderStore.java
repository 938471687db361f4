package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the claims of several processes in one file, which they change under a lock and read at every tick. */
final class FolderStore implements ClaimStore {
    /** A file lock belongs to the whole process, and closing any channel to its file drops it. */
    private static final Object PROCESS_LOCK = new Object();

    private final Path folder;
    private final ClaimsFile file;
    private final Clock clock;
    private volatile Runnable listener = () -> {};

    FolderStore(Path folder, Clock clock) {
        this.folder = folder;
        this.clock = clock;
        file = new ClaimsFile(folder.resolve("claims.json"));
    }

    @Override
    public List<Stored> snapshot() {
        return file.read().at("claims").items().stream().map(this::stored).toList();
    }

    @Override
    public Optional<Stored> read(String id) {
        return snapshot().stream()
                .filter(stored -> stored.claim().id().equals(id))
                .findFirst();
    }

    @Override
    public Optional<Stored> create(Claim claim) {
        return locked(() -> read(claim.id()).isPresent() ? Optional.empty() : save(claim.id(), claim, 0));
    }

    @Override
    public Optional<Stored> replace(Stored expected, Claim claim) {
        return locked(() -> isCurrent(expected) ? save(claim.id(), claim, expected.ticket()) : Optional.empty());
    }

    @Override
    public boolean delete(Stored expected) {
        String id = expected.claim().id();
        return locked(() -> isCurrent(expected) ? save(id, null, 0) : read(id)).isEmpty();
    }

    @Override
    public boolean needsRenewals() {
        return true;
    }

    @Override
    public boolean isGone(Holder holder) {
        return false;
    }

    @Override
    public void onChange(Runnable changed) {
        listener = changed;
    }

    @Override
    public void close() {}

    private boolean isCurrent(Stored expected) {
        return read(expected.claim().id())
                .filter(found -> found.revision() == expected.revision())
                .isPresent();
    }

    /** A null claim is deleted, and a ticket of 0 is the next. */
    private Optional<Stored> save(String id, @Nullable Claim claim, long ticket) {
        Tree before = file.read();
        long revision = before.at("revision").number(0) + 1;
        List<Object> entries = new ArrayList<>(before.at("claims").list());
        entries.removeIf(entry -> Tree.of(entry, "id").string().equals(id));
        if (claim != null) {
            Map<String, Object> entry = claim.toMap();
            entry.putAll(Map.of(
                    "ticket", ticket == 0 ? revision : ticket, "revision", revision, "renewedMillis", clock.millis()));
            entries.add(entry);
        }
        file.write(Map.of("revision", revision, "claims", entries));
        listener.run();
        return read(id);
    }

    private Stored stored(Tree entry) {
        Claim claim = Claim.fromMap(entry, file.path().toString());
        long left = entry.at("renewedMillis").number(0) + claim.lease().toMillis() - clock.millis();
        return new Stored(
                claim,
                entry.at("ticket").number(0),
                entry.at("revision").number(0),
                Deadline.after(Duration.ofMillis(Math.max(0, left))));
    }

    private Optional<Stored> locked(Supplier<Optional<Stored>> change) {
        synchronized (PROCESS_LOCK) {
            try (FileChannel lock = FileChannel.open(
                    Files.createDirectories(folder).resolve("claims.lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE)) {
                lock.lock();
                return change.get();
            } catch (IOException e) {
                throw new BerthException("cannot keep claims in " + folder + ": " + e, e);
            }
        }
    }
}
