package io.jenkins.plugins.berth.cli;

import edu.umd.cs.findbugs.annotations.SuppressFBWarnings;
import java.util.concurrent.CountDownLatch;

/** Turns SIGINT and SIGTERM into an interrupt of the command, and lets it clean up and choose its exit status. */
@SuppressFBWarnings(value = "DM_EXIT", justification = "ending the process is this class's job")
final class GracefulExit extends Thread {
    private final Thread command;
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile int status;

    private GracefulExit(Thread command) {
        super("berth-exit");
        this.command = command;
    }

    static GracefulExit ofCurrentThread() {
        GracefulExit hook = new GracefulExit(Thread.currentThread());
        Runtime.getRuntime().addShutdownHook(hook);
        return hook;
    }

    void with(int exitStatus) {
        status = exitStatus;
        finished.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(this);
        } catch (IllegalStateException signalled) {
            return;
        }
        System.exit(exitStatus);
    }

    @Override
    public void run() {
        command.interrupt();
        try {
            finished.await();
        } catch (InterruptedException e) {
            return;
        }
        Runtime.getRuntime().halt(status);
    }
}
