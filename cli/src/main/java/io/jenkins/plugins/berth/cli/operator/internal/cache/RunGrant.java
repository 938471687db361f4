package io.jenkins.plugins.berth.cli.operator.internal.cache;

import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the proxy knows of one run.
 *
 * @param written the collections that the run has written to, and which it therefore reads past the cache
 */
public record RunGrant(Watch watch, ServedKind kind, Owner owner, Set<String> written) {
    public static RunGrant of(Watch watch, ServedKind kind, Owner owner) {
        Set<String> written = ConcurrentHashMap.newKeySet();
        // The operator has just set the resource's finalizer and status on the run's behalf.
        written.add(new ApiPath(kind.kind().apiVersion(), "", kind.plural(), "", "").collection());
        return new RunGrant(watch, kind, owner, written);
    }
}
