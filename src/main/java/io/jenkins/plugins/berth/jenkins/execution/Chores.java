package io.jenkins.plugins.berth.jenkins.execution;

import hudson.FilePath;
import hudson.model.Computer;
import hudson.model.TaskListener;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Tidying up on an agent, for a limited time, since an agent that hangs must not hold the build up. */
@Restricted(NoExternalUse.class)
public final class Chores {

    /** Something to tidy up. */
    public interface Chore {
        void run() throws IOException, InterruptedException;
    }

    private static final Logger LOGGER = Logger.getLogger(Chores.class.getName());

    private Chores() {}

    /** The agent is given by any path on it, which is null if it is offline. */
    public static void delete(TaskListener listener, @Nullable FilePath agent, String folder) {
        attempt(listener, "delete " + folder, () -> {
            if (agent == null) {
                throw new IOException("the agent is offline");
            }
            agent.child(folder).deleteRecursive();
        });
    }

    /** Waits for the chore, also on an interrupted thread. A failure is only a warning in the log. */
    public static void attempt(TaskListener listener, String what, Chore chore) {
        try {
            CompletableFuture<Void> done = new CompletableFuture<>();
            Computer.threadPoolForRemoting.execute(() -> {
                try {
                    chore.run();
                    done.complete(null);
                } catch (IOException | InterruptedException | RuntimeException e) {
                    done.completeExceptionally(e);
                }
            });
            done.orTimeout(30, TimeUnit.SECONDS).join();
        } catch (CompletionException | RejectedExecutionException e) {
            listener.getLogger().println("Warning: could not " + what + ": " + e.getCause());
            LOGGER.log(Level.FINE, what, e);
        }
    }
}
