package io.jenkins.plugins.berth.jenkins.execution;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import hudson.security.ACL;
import hudson.util.ClassLoaderSanityThreadFactory;
import hudson.util.DaemonThreadFactory;
import hudson.util.NamingThreadFactory;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import jenkins.security.ImpersonatingExecutorService;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The threads on which steps wait for their agents. */
@Extension
@Restricted(NoExternalUse.class)
public final class StepThreads {
    private final ExecutorService pool = new ImpersonatingExecutorService(
            Executors.newCachedThreadPool(new ClassLoaderSanityThreadFactory(
                    new NamingThreadFactory(new DaemonThreadFactory(), "Berth step"))),
            ACL.SYSTEM2);

    static StepThreads get() {
        return ExtensionList.lookupSingleton(StepThreads.class);
    }

    /** Stops the work while the agents are still connected, so that it gives its locks back. The steps resume later. */
    @Terminator
    public static void suspend() throws InterruptedException {
        ExecutorService pool = get().pool;
        pool.shutdownNow();
        pool.awaitTermination(AgentCall.TIME_TO_STOP.toSeconds(), TimeUnit.SECONDS);
    }

    void execute(Runnable work) {
        if (!isShutDown()) {
            pool.execute(work);
        }
    }

    boolean isShutDown() {
        return pool.isShutdown();
    }
}
