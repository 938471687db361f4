package io.jenkins.plugins.berth.engine;

/** An operation ended because its thread was interrupted, which is how callers cancel one. */
public final class CancelledException extends BerthException {
    private static final long serialVersionUID = 1L;

    public CancelledException(String message) {
        this(Failure.of(Failure.Reason.CANCELLED, message));
    }

    private CancelledException(Failure failure) {
        super(failure);
    }

    @Override
    public CancelledException with(Failure changed) {
        return new CancelledException(changed);
    }

    /** Restores the interrupt flag, so that the callers above stop too. */
    public static CancelledException after(InterruptedException interruption) {
        Thread.currentThread().interrupt();
        CancelledException cancelled = new CancelledException("interrupted");
        cancelled.addSuppressed(interruption);
        return cancelled;
    }

    public static void throwIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancelledException("interrupted");
        }
    }
}
