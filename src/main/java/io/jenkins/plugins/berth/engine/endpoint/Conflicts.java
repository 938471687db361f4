package io.jenkins.plugins.berth.engine.endpoint;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import java.util.function.Supplier;

/** Repeats a read followed by a write when somebody else wrote in between. */
final class Conflicts {
    private static final int ATTEMPTS = 30;

    private Conflicts() {}

    static <T> T retrying(Supplier<T> readAndWrite) {
        for (int attempt = 1; ; attempt++) {
            try {
                return readAndWrite.get();
            } catch (ApiException e) {
                if (attempt == ATTEMPTS || !(e.isConflict() || e.isAlreadyExists())) {
                    throw e;
                }
            }
        }
    }
}
