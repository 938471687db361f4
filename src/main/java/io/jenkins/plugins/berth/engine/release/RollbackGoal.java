package io.jenkins.plugins.berth.engine.release;

/**
 * Where a rollback is to go.
 *
 * @param wanted a revision's number, or one of the constants
 * @param undoes the failed revision that it is the automatic undoing of, or 0
 */
record RollbackGoal(int wanted, int undoes) {
    static final int PREVIOUS = 0;
    static final int LAST_SUCCESSFUL = -1;

    static RollbackGoal undoing(int failed) {
        return new RollbackGoal(LAST_SUCCESSFUL, failed);
    }
}
