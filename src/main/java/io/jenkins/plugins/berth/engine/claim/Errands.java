package io.jenkins.plugins.berth.engine.claim;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Writes to others' claims. Every waiter sees the need for one at the same moment, but one attempt is enough. */
final class Errands {
    private static final int REMEMBERED = 4096;

    private final Set<Long> attempted = ConcurrentHashMap.newKeySet();

    /** Whether the write succeeds or conflicts, that version is past; only one that fails may be tried again. */
    void once(Stored version, Runnable write) {
        if (attempted.size() > REMEMBERED) {
            attempted.clear();
        }
        if (attempted.add(version.revision())) {
            try {
                write.run();
            } catch (RuntimeException e) {
                attempted.remove(version.revision());
                throw e;
            }
        }
    }
}
