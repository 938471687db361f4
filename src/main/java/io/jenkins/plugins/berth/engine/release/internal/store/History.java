package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleaseNotFoundException;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.mask.SecretMarks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A release's revisions as one operation knows them: the metadata of all, and the records that it has needed. Reading a
 * record teaches the mask its secret values.
 */
public final class History {
    // How far to search among the records that Helm wrote, each of which has to be fetched to be told apart.
    private static final int LOOK_BACK = 10;

    // Up to here a hook's progress goes into the record itself, where Helm and earlier Berths see it at once.
    private static final int WHOLE_WRITES_FOR_HOOKS = 8;

    private final RevisionStore store;
    private final Mask mask;
    private final NavigableMap<Integer, RevisionHead> heads = new TreeMap<>();
    private final Map<Integer, StoredRevision> records = new HashMap<>();
    private final List<RevisionHead> setAside = new ArrayList<>();
    private int wholeWritesLeft = WHOLE_WRITES_FOR_HOOKS;

    public History(RevisionStore store, Mask mask) {
        this.store = store;
        this.mask = mask;
        for (RevisionHead head : store.heads()) {
            RecordCodec.checkFormat(head);
            heads.put(head.number(), head);
        }
    }

    public ReleaseId release() {
        return store.release();
    }

    public RecentHistory recent() {
        List<StoredRevision> unsettled = new ArrayList<>();
        try {
            for (int number : List.copyOf(heads.descendingKeySet())) {
                Optional<StoredRevision> revision = find(number);
                revision.ifPresent(unsettled::add);
                if (revision.filter(found ->
                                found.isUninstalled() || found.summary().succeeded())
                        .isPresent()) {
                    break;
                }
            }
            return new RecentHistory(heads(), unsettled, Optional.empty());
        } catch (BerthException e) {
            return new RecentHistory(heads(), unsettled, Optional.of(damage(e)));
        }
    }

    /** The revisions whose objects may be in the cluster, newest first. */
    public List<StoredRevision> possiblyLive() {
        return recent().unsettled().stream()
                .filter(revision -> !revision.isUninstalled())
                .toList();
    }

    /** When the oldest revision since the last uninstall was stored, by the API server's clock. */
    public Instant currentInstallTime() {
        Instant time = Instant.EPOCH;
        for (RevisionHead head : heads.descendingMap().values()) {
            if (head.number() < latestNumber()
                    && load(head.number())
                            .filter(StoredRevision::wasUninstallBegun)
                            .isPresent()) {
                break;
            }
            time = head.created();
        }
        return time;
    }

    /** Goes on as if the damaged records were not there, until {@link #purge} deletes them. Says what is wrong with each. */
    public List<Failure> setUnreadableAside() {
        List<Failure> damages = new ArrayList<>();
        for (RevisionHead head : heads()) {
            try {
                load(head.number());
            } catch (BerthException e) {
                damages.add(damage(e));
                setAside.add(head);
                heads.remove(head.number());
            }
        }
        return damages;
    }

    /** Oldest first. */
    public List<RevisionHead> heads() {
        return List.copyOf(heads.values());
    }

    /** 0 if there is no revision. */
    public int latestNumber() {
        return heads.isEmpty() ? 0 : heads.lastKey();
    }

    public Optional<StoredRevision> latest() {
        return find(latestNumber());
    }

    /** Oldest first. Helm can leave more than one. */
    public List<Integer> deployedNumbers() {
        return heads.values().stream()
                .filter(head -> head.status() == RevisionStatus.DEPLOYED)
                .map(RevisionHead::number)
                .toList();
    }

    /** 0 if no revision is deployed. */
    public int deployedNumber() {
        return deployedNumbers().stream().reduce(0, Math::max);
    }

    public Optional<StoredRevision> lastSuccessfulBefore(int number) {
        return newestOf(heads.headMap(number, false).descendingMap().values(), revision -> revision.summary()
                .succeeded());
    }

    public Optional<StoredRevision> madeBy(String operation) {
        List<RevisionHead> candidates = heads.descendingMap().values().stream()
                .filter(head -> head.operations().contains(operation)
                        || (head.operations().isEmpty() && head.number() > latestNumber() - LOOK_BACK))
                .toList();
        return newestOf(candidates, revision -> revision.details().wasMadeBy(operation));
    }

    /** The revision of that number, or the latest for 0. */
    public StoredRevision get(int number) {
        if (heads.isEmpty()) {
            throw new ReleaseNotFoundException(store.release());
        }
        return find(number == 0 ? latestNumber() : number)
                .orElseThrow(() -> new BerthException(
                        "release " + store.release() + " has no revision " + number + "; its history has "
                                + heads.keySet().stream().map(String::valueOf).collect(Collectors.joining(", "))));
    }

    public Optional<StoredRevision> find(int number) {
        Optional<StoredRevision> found = load(number);
        found.ifPresent(this::teachMask);
        return found;
    }

    /** Teaches the mask the secrets of every revision whose objects may be live, as those of a failed one can be. */
    public void maskUnsettled() {
        List.copyOf(heads.tailMap(deployedNumber()).keySet()).forEach(this::find);
    }

    /** What the record of a rollback to a revision is to say of its secrets. */
    public SecretMarks secretsForCopyOf(StoredRevision revision) {
        teachMask(revision);
        return mask.marksOfCopy(revision.number());
    }

    public boolean lacksNamespace() {
        return heads.isEmpty() && store.lacksNamespace();
    }

    public void checkFits(StoredRevision draft) {
        RecordLimit.check(draft, RecordCodec.pack(draft).length);
    }

    /** Refuses a revision that is too large to store; otherwise returns the step that stores it. */
    public Supplier<StoredRevision> prepare(StoredRevision draft) {
        Supplier<StoredRevision> create = store.prepare(draft);
        return () -> remember(create.get());
    }

    public StoredRevision update(int number, UnaryOperator<StoredRevision> change) {
        return remember(store.update(change.apply(get(number))));
    }

    public void noteHook(int number, HookProgress progress) {
        Optional<StoredRevision> annotated =
                wholeWritesLeft-- > 0 ? Optional.empty() : store.annotate(get(number), progress);
        annotated.ifPresentOrElse(this::remember, () -> update(number, progress::appliedTo));
    }

    /** Deletes the oldest revisions beyond the limit, but never the latest or the one to roll back to. */
    public void trim(int limit) {
        if (limit == 0 || heads.size() <= limit) {
            return;
        }
        int deployed = deployedNumber();
        int good = deployed > 0
                ? deployed
                : lastSuccessfulBefore(latestNumber())
                        .map(StoredRevision::number)
                        .orElse(0);
        delete(heads.headMap(latestNumber()).values().stream()
                .filter(head -> head.number() != good)
                .limit(heads.size() - (long) limit)
                .toList());
    }

    /** The latest goes last, because it says that the rest is to go. */
    public void purge() {
        Parallel.forEach(setAside, store::delete);
        delete(List.copyOf(heads.headMap(latestNumber()).values()));
        delete(heads());
    }

    /**
     * Helm may have carried secret values into a revision of its own, and a path may have been marked only later. The
     * last revisions by Berth, before this one and of all, tell.
     */
    private void teachMask(StoredRevision revision) {
        learn(revision);
        if (!revision.config().isEmpty()) {
            learnLastByBerth(revision.number());
            learnLastByBerth(latestNumber());
        }
    }

    private void learnLastByBerth(int from) {
        heads.headMap(from, true).descendingKeySet().stream()
                .limit(LOOK_BACK + 1)
                .map(this::loadIfReadable)
                .flatMap(Optional::stream)
                .filter(History::isByBerth)
                .findFirst()
                .ifPresent(this::learn);
    }

    private void learn(StoredRevision revision) {
        mask.learn(revision.number(), revision.json(), revision.details().secrets(), isByBerth(revision));
    }

    private static boolean isByBerth(StoredRevision revision) {
        return !revision.details().operation().isEmpty();
    }

    private void delete(List<RevisionHead> doomed) {
        Parallel.forEach(doomed, store::delete);
        doomed.forEach(head -> {
            heads.remove(head.number());
            records.remove(head.number());
        });
    }

    private Optional<StoredRevision> newestOf(Collection<RevisionHead> newestFirst, Predicate<StoredRevision> wanted) {
        for (RevisionHead head : newestFirst) {
            if (loadIfReadable(head.number()).filter(wanted).isPresent()) {
                return find(head.number());
            }
        }
        return Optional.empty();
    }

    private Optional<StoredRevision> load(int number) {
        RevisionHead head = heads.get(number);
        if (head != null && !records.containsKey(number)) {
            store.read(head).ifPresent(revision -> records.put(number, revision));
        }
        return Optional.ofNullable(records.get(number));
    }

    private Optional<StoredRevision> loadIfReadable(int number) {
        try {
            return load(number);
        } catch (BerthException e) {
            damage(e);
            return Optional.empty();
        }
    }

    /** Throws the exception again unless it tells of a damaged record. */
    private static Failure damage(BerthException e) {
        if (e.failure().reason() != Failure.Reason.UNREADABLE_RECORD) {
            throw e;
        }
        return e.failure();
    }

    private StoredRevision remember(StoredRevision revision) {
        heads.put(revision.number(), RevisionHead.of(revision.secret()).orElseThrow());
        records.put(revision.number(), revision);
        return revision;
    }
}
