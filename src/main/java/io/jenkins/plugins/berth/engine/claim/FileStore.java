package io.jenkins.plugins.berth.engine.claim;

import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Keeps claims in memory, and in a file that is replaced whole before any change counts. */
final class FileStore implements ClaimStore {
    private final Path file;
    private final Predicate<Holder> isGone;
    private Map<String, Stored> claims = new LinkedHashMap<>();
    private long revision;
    private volatile Runnable listener = () -> {};

    FileStore(Path file, Predicate<Holder> isGone) {
        this.file = file;
        this.isGone = isGone;
        for (Tree entry : new ClaimsFile(file).read().at("claims").items()) {
            Claim claim = Claim.fromMap(entry, file.toString());
            claims.put(claim.id(), version(claim, revision + 1));
        }
    }

    @Override
    public synchronized List<Stored> snapshot() {
        return List.copyOf(claims.values());
    }

    @Override
    public synchronized Optional<Stored> read(String id) {
        return Optional.ofNullable(claims.get(id));
    }

    @Override
    public synchronized Optional<Stored> create(Claim claim) {
        return claims.containsKey(claim.id()) ? Optional.empty() : Optional.of(put(version(claim, revision + 1)));
    }

    @Override
    public synchronized Optional<Stored> replace(Stored expected, Claim claim) {
        return isCurrent(expected) ? Optional.of(put(version(claim, expected.ticket()))) : Optional.empty();
    }

    @Override
    public synchronized boolean delete(Stored expected) {
        if (isCurrent(expected)) {
            commit(next -> next.remove(expected.claim().id()));
        }
        return !claims.containsKey(expected.claim().id());
    }

    @Override
    public boolean needsRenewals() {
        return false;
    }

    @Override
    public boolean isGone(Holder holder) {
        return isGone.test(holder);
    }

    @Override
    public void onChange(Runnable changed) {
        listener = changed;
    }

    @Override
    public void close() {}

    private boolean isCurrent(Stored expected) {
        Stored current = claims.get(expected.claim().id());
        return current != null && current.revision() == expected.revision();
    }

    private Stored version(Claim claim, long ticket) {
        return new Stored(claim, ticket, ++revision, Deadline.never());
    }

    private Stored put(Stored stored) {
        commit(next -> next.put(stored.claim().id(), stored));
        return stored;
    }

    /** The file lists the claims in the order of their tickets. */
    private void commit(Consumer<Map<String, Stored>> change) {
        Map<String, Stored> next = new LinkedHashMap<>(claims);
        change.accept(next);
        List<Map<String, Object>> entries =
                next.values().stream().map(stored -> stored.claim().toMap()).toList();
        new ClaimsFile(file).write(Map.of("claims", entries));
        claims = next;
        listener.run();
    }
}
