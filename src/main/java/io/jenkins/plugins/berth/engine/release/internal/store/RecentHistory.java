package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.Failure;
import java.util.List;
import java.util.Optional;

/**
 * As much of a release's history as tells its state.
 *
 * @param heads every revision, oldest first
 * @param unsettled the latest revision and those before it, newest first, back to one that deployed or was uninstalled
 * @param unreadable why one of those cannot be read
 */
public record RecentHistory(List<RevisionHead> heads, List<StoredRevision> unsettled, Optional<Failure> unreadable) {}
