package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.release.internal.mask.Mask;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import io.jenkins.plugins.berth.engine.release.internal.verb.RolloutRules;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How an operation that changes a release is carried out, whichever operation it is. */
public final class OperationOptions implements Serializable {
    private static final long serialVersionUID = 1L;

    static final OperationOptions DEFAULTS = builder().build();

    /** What to wait for besides hooks, which are always awaited. */
    public enum Wait {
        HOOKS_ONLY,
        /** Until the objects are ready or, for an uninstall, gone. */
        READY,
        /** Also until the release's Jobs have completed. */
        READY_AND_JOBS
    }

    /** Whether objects are applied on the server, or merged on the client as Helm 3 does. */
    public enum ServerSide {
        /** As the release has been so far. A new one is applied on the server. */
        AUTO,
        TRUE,
        FALSE
    }

    /** Whether to stop short of changing anything. */
    public enum DryRun {
        NONE,
        /** Render only. An install does not contact the cluster. */
        CLIENT,
        /** Render with the cluster's capabilities and {@code lookup}, and have the server check the objects. */
        SERVER
    }

    final Duration timeout;
    final Duration lockTimeout;
    final Duration takeOverAfter;
    final @Nullable Duration gracePeriod;
    private final @Nullable Duration stableFor;
    final Wait waitFor;
    final DryRun dryRun;
    final boolean hooks;
    final boolean forceConflicts;
    final boolean cleanupOnFailure;
    final boolean test;
    final boolean includeRecord;
    final int historyMax;
    final String description;
    final String operationId;
    final String planToken;
    final Provenance provenance;
    final List<String> masked;
    final boolean forceReplace;
    private final @Nullable ServerSide serverSide;

    private OperationOptions(Builder builder) {
        forceReplace = builder.forceReplace;
        serverSide = builder.serverSide;
        timeout = builder.timeout;
        lockTimeout = builder.lockTimeout;
        takeOverAfter = builder.takeOverAfter;
        gracePeriod = builder.gracePeriod;
        stableFor = builder.stableFor;
        waitFor = builder.waitFor == Wait.HOOKS_ONLY && !builder.stableFor.isZero() ? Wait.READY : builder.waitFor;
        dryRun = builder.dryRun;
        hooks = builder.hooks;
        forceConflicts = builder.forceConflicts;
        cleanupOnFailure = builder.cleanupOnFailure;
        test = builder.test;
        includeRecord = builder.includeRecord;
        historyMax = builder.historyMax;
        description = builder.description;
        operationId = builder.operationId;
        planToken = builder.planToken;
        provenance = builder.provenance;
        masked = List.copyOf(builder.masked);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** A builder that starts from these options. */
    public Builder toBuilder() {
        Builder builder = builder()
                .timeout(timeout)
                .lockTimeout(lockTimeout)
                .takeOverAfter(takeOverAfter)
                .stableFor(stableFor())
                .waitFor(waitFor)
                .dryRun(dryRun)
                .hooks(hooks)
                .forceConflicts(forceConflicts)
                .forceReplace(forceReplace)
                .serverSide(serverSide())
                .cleanupOnFailure(cleanupOnFailure)
                .test(test)
                .includeRecord(includeRecord)
                .historyMax(historyMax)
                .description(description)
                .operationId(operationId)
                .planToken(planToken)
                .provenance(provenance);
        builder.gracePeriod = gracePeriod;
        builder.masked.addAll(masked);
        return builder;
    }

    /** Options that an earlier version serialized have none. */
    Duration stableFor() {
        return stableFor == null ? Duration.ZERO : stableFor;
    }

    /** Options that an earlier version serialized have none. */
    ServerSide serverSide() {
        return serverSide == null ? ServerSide.AUTO : serverSide;
    }

    RolloutRules rolloutRules(Wait atLeast) {
        Set<RolloutRules.Extra> extras = new HashSet<>();
        if (hooks) {
            extras.add(RolloutRules.Extra.RUN_HOOKS);
        }
        if (cleanupOnFailure) {
            extras.add(RolloutRules.Extra.CLEAN_UP_ON_FAILURE);
        }
        if (test) {
            extras.add(RolloutRules.Extra.RUN_TESTS);
        }
        Wait implied = test ? Wait.READY : atLeast;
        return new RolloutRules(waitFor == Wait.HOOKS_ONLY ? implied : waitFor, description, extras);
    }

    Optional<ReleaseRecord> recordOf(StoredRevision revision, Mask mask) {
        return includeRecord ? Optional.of(new ReleaseRecord(revision, mask)) : Optional.empty();
    }

    Mask newMask() {
        return new Mask().add(masked);
    }

    /** Starts with Helm's defaults. */
    public static final class Builder {
        private Duration timeout = Duration.ofMinutes(5);
        private Duration lockTimeout = Duration.ofMinutes(30);
        private Duration takeOverAfter = Duration.ofMinutes(30);
        private @Nullable Duration gracePeriod;
        private Duration stableFor = Duration.ZERO;
        private Wait waitFor = Wait.HOOKS_ONLY;
        private DryRun dryRun = DryRun.NONE;
        private boolean hooks = true;
        private boolean forceConflicts;
        private boolean forceReplace;
        private ServerSide serverSide = ServerSide.AUTO;
        private boolean cleanupOnFailure;
        private boolean test;
        private boolean includeRecord;
        private int historyMax = 10;
        private String description = "";
        private String operationId = "";
        private String planToken = "";
        private Provenance provenance = Provenance.UNKNOWN;
        private final List<String> masked = new ArrayList<>();

        private Builder() {}

        /** The limit for each hook and each wait. Five minutes by default. */
        public Builder timeout(Duration value) {
            if (value.isNegative() || value.isZero()) {
                throw new BerthException("the timeout must be longer than zero");
            }
            timeout = value;
            return this;
        }

        /** How long to queue behind other operations on the release. Thirty minutes by default. */
        public Builder lockTimeout(Duration value) {
            lockTimeout = notNegative(value, "the lock timeout");
            return this;
        }

        /**
         * The age at which a pending revision without a Lease, such as Helm's, counts as abandoned. Thirty minutes by
         * default; {@code --take-over} is {@link Duration#ZERO}.
         */
        public Builder takeOverAfter(Duration value) {
            takeOverAfter = notNegative(value, "the take-over age");
            return this;
        }

        /**
         * How long a bad image, a crash loop or a missing Secret may last without progress before it ends a wait. By
         * default, until the timeout.
         */
        public Builder gracePeriod(Duration value) {
            gracePeriod = notNegative(value, "the grace period");
            return this;
        }

        /** Waits, and then requires that the objects stay ready and no container restarts for this long. */
        public Builder stableFor(Duration value) {
            stableFor = notNegative(value, "the time to be stable for");
            return this;
        }

        public Builder waitFor(Wait value) {
            waitFor = value;
            return this;
        }

        public Builder dryRun(DryRun value) {
            dryRun = value;
            return this;
        }

        /** {@code false} is {@code --no-hooks}. */
        public Builder hooks(boolean value) {
            hooks = value;
            return this;
        }

        /** Takes fields over from other field managers. */
        public Builder forceConflicts(boolean value) {
            forceConflicts = value;
            return this;
        }

        public Builder serverSide(ServerSide value) {
            serverSide = value;
            return this;
        }

        /** Overwrites each object whole, which only a release that is applied on the client can do. */
        public Builder forceReplace(boolean value) {
            forceReplace = value;
            return this;
        }

        /** Deletes the objects that a failed upgrade or rollback created: {@code --cleanup-on-fail}. */
        public Builder cleanupOnFailure(boolean value) {
            cleanupOnFailure = value;
            return this;
        }

        /** Adds the unmasked {@link ReleaseRecord} to the result. */
        public Builder includeRecord(boolean value) {
            includeRecord = value;
            return this;
        }

        /** The number of revisions to keep, or 0 for all. Ten by default. */
        public Builder historyMax(int value) {
            if (value < 0) {
                throw new BerthException("the history limit must be 0 (no limit) or more, not " + value);
            }
            historyMax = value;
            return this;
        }

        /** Replaces the description that a successful revision gets. */
        public Builder description(String value) {
            description = value;
            return this;
        }

        /**
         * Makes the call repeatable: a later call with the same id finishes the revision that this one started, or
         * reports how it ended. Use a new random id for each operation.
         */
        public Builder operationId(String value) {
            operationId = value;
            return this;
        }

        /** Applies only what the plan with this {@link ReleasePlan#token()} showed, or refuses. */
        public Builder planToken(String value) {
            planToken = value;
            return this;
        }

        public Builder provenance(Provenance value) {
            provenance = value;
            return this;
        }

        /** Hides a secret in events, errors and results. Values that contain it stay masked when shown later. */
        public Builder mask(String secret) {
            masked.add(secret);
            return this;
        }

        /** Has an install or upgrade wait for readiness and run the chart's tests. If one fails, so does the revision. */
        public Builder test(boolean value) {
            test = value;
            return this;
        }

        public OperationOptions build() {
            return new OperationOptions(this);
        }

        private static Duration notNegative(Duration value, String what) {
            if (value.isNegative()) {
                throw new BerthException(what + " must not be negative");
            }
            return value;
        }
    }
}
