package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.Util;
import hudson.model.Run;
import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import jenkins.model.RunAction2;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Shows on a build's page which hosts it claimed, and for how long. */
@Restricted(NoExternalUse.class)
public final class ClaimedHostsAction implements RunAction2 {
    /** One claim. A plain class, since the build's record keeps it. */
    public static final class Entry {
        private final String holderId;
        private final String pool;
        private final ArrayList<String> hosts;
        private final long from = System.currentTimeMillis();
        private volatile long until;

        Entry(String holderId, String pool, List<String> hosts) {
            this.holderId = holderId;
            this.pool = pool;
            this.hosts = new ArrayList<>(hosts);
        }

        public String getHosts() {
            return String.join(", ", hosts);
        }

        public String getPool() {
            return pool;
        }

        /** Empty unless it has ended. */
        public String getDuration() {
            return until == 0 ? "" : Util.getTimeSpanString(until - from);
        }
    }

    private final CopyOnWriteArrayList<Entry> entries = new CopyOnWriteArrayList<>();
    private transient @Nullable Run<?, ?> run;

    /** Parallel branches must not add one each. */
    static synchronized ClaimedHostsAction of(Run<?, ?> run) {
        ClaimedHostsAction action = run.getAction(ClaimedHostsAction.class);
        if (action == null) {
            action = new ClaimedHostsAction();
            run.addAction(action);
        }
        return action;
    }

    /** Returns the hosts, if the holder had any. */
    static Optional<String> ended(Run<?, ?> run, String holderId) {
        Optional<Entry> entry =
                Optional.ofNullable(run.getAction(ClaimedHostsAction.class)).flatMap(action -> action.find(holderId));
        entry.ifPresent(found -> found.until = System.currentTimeMillis());
        return entry.map(Entry::getHosts);
    }

    void began(String holderId, String pool, List<String> hosts) throws IOException {
        entries.removeIf(entry -> entry.holderId.equals(holderId));
        entries.add(new Entry(holderId, pool, hosts));
        Objects.requireNonNull(run).save();
    }

    List<String> hostsOf(String holderId) {
        return find(holderId).orElseThrow(() -> new BerthException("lost the record of its claim")).hosts;
    }

    public List<Entry> getEntries() {
        return List.copyOf(entries);
    }

    @Override
    public void onAttached(Run<?, ?> owner) {
        run = owner;
    }

    @Override
    public void onLoad(Run<?, ?> owner) {
        run = owner;
    }

    @Override
    public @Nullable String getIconFileName() {
        return null;
    }

    @Override
    public String getDisplayName() {
        return "Claimed hosts";
    }

    @Override
    public @Nullable String getUrlName() {
        return null;
    }

    private Optional<Entry> find(String holderId) {
        return entries.stream().filter(entry -> entry.holderId.equals(holderId)).findFirst();
    }
}
