package io.jenkins.plugins.berth.engine.release.internal.verb;

import io.jenkins.plugins.berth.engine.release.internal.hook.HookRunner;
import io.jenkins.plugins.berth.engine.release.internal.state.ReleaseState;
import io.jenkins.plugins.berth.engine.release.internal.state.StateObserver;
import io.jenkins.plugins.berth.engine.release.internal.state.StatusChanges;
import io.jenkins.plugins.berth.engine.release.internal.store.History;

/** Brings a release whose last operation did not end to a state from which another can start. */
public record Recovery(StateObserver observer, History history, StatusChanges statuses, HookRunner hooks) {
    /** Returns the state that it is in afterwards. */
    ReleaseState run() {
        ReleaseState state = observer.observeWritable();
        if (state instanceof ReleaseState.Purging) {
            history.purge();
        } else if (state.unfinished().isPresent() || state instanceof ReleaseState.Uninstalling) {
            statuses.closeAbandoned(state);
            if (history.get(0).details().interrupted()) {
                hooks.settle(history.latestNumber());
            }
        }
        return observer.observe();
    }
}
