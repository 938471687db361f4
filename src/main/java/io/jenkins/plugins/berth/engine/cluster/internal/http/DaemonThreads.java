package io.jenkins.plugins.berth.engine.cluster.internal.http;

import io.jenkins.plugins.berth.engine.CancelledException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Background threads, which never keep the process alive. */
public final class DaemonThreads {
    private DaemonThreads() {}

    public static Thread start(String purpose, Runnable work) {
        Thread thread = unstarted(purpose, work);
        thread.start();
        return thread;
    }

    static Thread unstarted(String purpose, Runnable work) {
        Thread thread = new Thread(work, "berth " + purpose);
        thread.setDaemon(true);
        return thread;
    }

    public static void sleep(Duration time) {
        try {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        }
    }
}
