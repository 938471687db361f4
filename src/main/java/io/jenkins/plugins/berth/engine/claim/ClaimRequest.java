package io.jenkins.plugins.berth.engine.claim;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Json;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Asks for some of a list of hosts. It holds only names, so it is safe to store. */
public final class ClaimRequest implements Serializable {
    public static final String DEFAULT_POOL = "default";
    /** Names the claims that a command runs inside, so that a nested claim finds them. */
    public static final String ENCLOSING_VARIABLE = "BERTH_CLAIMS";

    /** A claim queues for no more hosts than this, which keeps it well inside the size of a Lease. */
    static final int MOST_HOSTS = 1000;

    private static final long serialVersionUID = 1L;
    private static final Duration SHORTEST_LEASE = Duration.ofSeconds(3);
    private static final Duration LONGEST_LEASE = Duration.ofDays(1);

    final Holder holder;
    final String pattern;
    final List<String> candidates;
    final String pool;
    final int count;
    final @Nullable Duration timeout;
    final Duration lease;
    final List<String> enclosing;
    final String session;
    final boolean resuming;

    private ClaimRequest(Builder builder) {
        holder = builder.holder;
        pattern = builder.pattern;
        candidates = builder.candidates;
        pool = builder.pool;
        count = builder.count;
        timeout = builder.timeout;
        lease = builder.lease;
        enclosing = builder.enclosing;
        session = builder.session;
        resuming = builder.resuming;
    }

    /** The pattern is only shown; the candidates are the names of the hosts that it matched. */
    public static Builder of(Holder holder, String pattern, List<String> candidates) {
        return new Builder(holder, pattern, candidates);
    }

    /** Asking for the same again leads to the same record. */
    String claimId() {
        String identity = Json.write(List.of(pool, holder.id(), count, List.copyOf(new TreeSet<>(candidates))));
        return UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString();
    }

    /** By default it asks for one host of the default pool, waits without limit, and has a lease of 15 seconds. */
    public static final class Builder {
        private final Holder holder;
        private final String pattern;
        private final List<String> candidates;
        private String pool = DEFAULT_POOL;
        private int count = 1;
        private @Nullable Duration timeout;
        private Duration lease = Duration.ofSeconds(15);
        private List<String> enclosing = List.of();
        private String session = Sessions.newInThisProcess();
        private boolean resuming;

        private Builder(Holder holder, String pattern, List<String> candidates) {
            this.holder = holder;
            this.pattern = pattern;
            this.candidates = candidates.stream().distinct().toList();
        }

        /** Hosts of the same name in different pools are different hosts. */
        public Builder pool(String name) {
            pool = name;
            return this;
        }

        public Builder count(int hosts) {
            count = hosts;
            return this;
        }

        /** Zero means no waiting at all, and null no limit. */
        public Builder timeout(@Nullable Duration longestWait) {
            timeout = longestWait;
            return this;
        }

        /** How long the claim outlives a holder that has died. */
        public Builder lease(Duration duration) {
            lease = duration;
            return this;
        }

        /** Lets it take, and prefer, the hosts of the claims that this environment is already inside. */
        public Builder inside(Map<String, String> environment) {
            enclosing = List.of(environment.getOrDefault(ENCLOSING_VARIABLE, "").split(",", -1));
            return this;
        }

        /** Names this use of the claim, so that it can be taken up again after a restart. */
        public Builder session(String name) {
            session = name;
            return this;
        }

        /** Only takes up hosts that the session still holds, and fails if they were lost in the meantime. */
        public Builder resuming() {
            resuming = true;
            return this;
        }

        public ClaimRequest build() {
            if (count < 1 || count > MOST_HOSTS) {
                throw new BerthException("count must be from 1 to " + MOST_HOSTS + ", not " + count);
            }
            if (count > candidates.size()) {
                throw new BerthException(
                        "cannot claim " + count + " hosts: \"" + pattern + "\" matches only " + candidates.size());
            }
            if (!pool.matches("(?=.{1,63}$)[A-Za-z0-9](?:[\\w.-]*[A-Za-z0-9])?")) {
                throw new BerthException(
                        "the pool's name \"" + pool + "\" must be up to 63 letters and digits, with - _ . between");
            }
            if (timeout != null && timeout.isNegative()) {
                throw new BerthException("the timeout must not be negative");
            }
            if (lease.compareTo(SHORTEST_LEASE) < 0 || lease.compareTo(LONGEST_LEASE) > 0) {
                throw new BerthException("the lease must last from 3s to 24h");
            }
            return new ClaimRequest(this);
        }
    }
}
