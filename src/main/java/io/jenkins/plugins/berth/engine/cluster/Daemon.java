package io.jenkins.plugins.berth.engine.cluster;

import io.jenkins.plugins.berth.engine.CancelledException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Background threads, which never keep the process alive. */
final class Daemon {
    private Daemon() {}

    static Thread start(String purpose, Runnable work) {
        Thread thread = new Thread(work, "berth " + purpose);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void sleep(Duration time) {
        try {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        }
    }
}
