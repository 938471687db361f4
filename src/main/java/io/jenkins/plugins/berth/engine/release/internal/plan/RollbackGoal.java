package io.jenkins.plugins.berth.engine.release.internal.plan;

/**
 * Where a rollback is to go.
 *
 * @param wanted a revision's number, or one of the constants
 * @param undoes the failed revision that it is the automatic undoing of, or 0
 */
public record RollbackGoal(int wanted, int undoes) {
    static final int PREVIOUS = 0;
    public static final int LAST_SUCCESSFUL = -1;

    public static RollbackGoal undoing(int failed) {
        return new RollbackGoal(LAST_SUCCESSFUL, failed);
    }
}
