package io.jenkins.plugins.berth.engine.release;

/** Brings a release whose last operation did not end to a state from which another can start. */
record Recovery(StateObserver observer, History history, StatusChanges statuses, HookRunner hooks) {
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
