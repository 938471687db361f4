package io.jenkins.plugins.berth.jenkins.history;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.Util;
import hudson.model.Computer;
import hudson.model.Job;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.Provenance;
import io.jenkins.plugins.berth.engine.release.history.ClusterRef;
import io.jenkins.plugins.berth.engine.release.history.HistoryStore;
import io.jenkins.plugins.berth.engine.release.history.JobHistory;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import io.jenkins.plugins.berth.engine.release.history.Rollbacks;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import java.io.IOException;
import java.time.Clock;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.springframework.security.access.AccessDeniedException;

/** Finds a job's history. */
@Extension
@Restricted(NoExternalUse.class)
public final class Histories {
    private static final Pattern BUILD_NAME = Pattern.compile("(.+) #([0-9]+)");

    private static final Logger LOGGER = Logger.getLogger(Histories.class.getName());

    private final HistoryStore store = new HistoryStore();
    private final Rollbacks rollbacks = new Rollbacks(Computer.threadPoolForRemoting, Clock.systemUTC());

    static Rollbacks rollbacks() {
        return ExtensionList.lookupSingleton(Histories.class).rollbacks;
    }

    static JobHistory of(Job<?, ?> job) {
        return ExtensionList.lookupSingleton(Histories.class)
                .store
                .of(() -> job.getRootDir().toPath(), () -> job.getBuildDir().toPath());
    }

    /** As the current user may see it. */
    static JobView viewOf(Job<?, ?> job) {
        JobHistory history = of(job);
        try {
            rollbacks().closeAbandoned(history);
        } catch (IOException | BerthException e) {
            // The page reads the same history next, and tells the user.
            LOGGER.log(Level.FINE, e, () -> "Cannot check the rollbacks of " + job.getFullName());
        }
        return new JobView(job.getFullDisplayName(), job.getUrl(), history, Histories::addressOfBuild);
    }

    static ClusterRef referenceTo(ClusterChoice cluster) {
        return new ClusterRef(
                cluster.name(),
                cluster.credentialsId(),
                cluster.serverUrl(),
                cluster.caCertificate(),
                cluster.context());
    }

    /** The connection is restricted: it reads no file and runs no program. The caller checks the user's permission. */
    static Connection connect(Job<?, ?> job, ClusterRef cluster) throws IOException {
        return new ClusterChoice(
                        cluster.name(),
                        cluster.credentialsId(),
                        cluster.serverUrl(),
                        cluster.caCertificate(),
                        cluster.context())
                .connectionOnController(job);
    }

    /** Anybody who can write to the cluster can write a provenance, so its address is compared and never shown. */
    private static Optional<String> addressOfBuild(Provenance provenance) {
        Matcher name = BUILD_NAME.matcher(provenance.build());
        if (!name.matches()) {
            return Optional.empty();
        }
        try {
            String root = Util.fixNull(Jenkins.get().getRootUrl());
            return Optional.ofNullable(Jenkins.get().getItemByFullName(name.group(1), Job.class))
                    .filter(job ->
                            provenance.url().isEmpty() || provenance.url().startsWith(root))
                    .map(job -> job.getUrl() + name.group(2) + "/");
        } catch (AccessDeniedException e) {
            return Optional.empty();
        }
    }
}
