package io.jenkins.plugins.berth.jenkins.history;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.Item;
import hudson.model.Items;
import hudson.model.Job;
import hudson.model.listeners.ItemListener;
import hudson.security.ACL;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.history.ClusterRef;
import io.jenkins.plugins.berth.engine.release.history.HistoryStore;
import io.jenkins.plugins.berth.engine.release.history.JobHistory;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Rollbacks;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import java.io.IOException;
import java.time.Clock;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import jenkins.security.HMACConfidentialKey;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Finds a job's history. */
@Extension
@Restricted(NoExternalUse.class)
public final class Histories {
    private static final Logger LOGGER = Logger.getLogger(Histories.class.getName());
    private static final HMACConfidentialKey SEALS = new HMACConfidentialKey(Histories.class, "seals", 16);

    private final HistoryStore store = new HistoryStore(SEALS::mac);
    private final Rollbacks rollbacks = new Rollbacks(Computer.threadPoolForRemoting, Clock.systemUTC());

    static Rollbacks rollbacks() {
        return get().rollbacks;
    }

    static JobHistory of(Job<?, ?> job) {
        return get().historyOf(job);
    }

    /** As the current user may see it. */
    static JobView viewOf(Job<?, ?> job) {
        return new Visit().viewOf(job);
    }

    static ClusterRef referenceTo(ClusterChoice cluster) {
        return new ClusterRef(
                cluster.name(),
                cluster.credentialsId(),
                cluster.serverUrl(),
                cluster.caCertificate(),
                cluster.context());
    }

    static Histories get() {
        return ExtensionList.lookupSingleton(Histories.class);
    }

    void forgetAll() {
        store.forgetAll();
    }

    JobHistory historyOf(Job<?, ?> job) {
        return store.of(() -> job.getRootDir().toPath(), () -> job.getBuildDir().toPath());
    }

    /** With no rollback still in progress that a restart has cut short. */
    JobHistory tidyHistoryOf(Job<?, ?> job) {
        JobHistory history = historyOf(job);
        try {
            rollbacks.closeAbandoned(history);
        } catch (IOException | BerthException e) {
            // The page reads the same history next, and tells the user.
            LOGGER.log(Level.FINE, e, () -> "Cannot check the rollbacks of " + job.getFullName());
        }
        return history;
    }

    /** Keeps what is remembered true to the jobs, and reads the histories before somebody waits for them. */
    @Extension
    public static final class Memory extends ItemListener {
        @Override
        @SuppressWarnings("rawtypes")
        public void onLoaded() {
            Histories histories = get();
            histories.forgetAll();
            Iterable<Job> jobs = Items.allItems2(ACL.SYSTEM2, Jenkins.get(), Job.class);
            Computer.threadPoolForRemoting.execute(() -> jobs.forEach(histories::tidyHistoryOf));
        }

        @Override
        public void onCreated(Item item) {
            forget(item);
        }

        @Override
        public void onDeleted(Item item) {
            forget(item);
        }

        @Override
        public void onLocationChanged(Item item, String oldFullName, String newFullName) {
            forget(item);
        }

        private static void forget(Item item) {
            get().store.forget(item.getRootDir().toPath());
        }
    }
}
