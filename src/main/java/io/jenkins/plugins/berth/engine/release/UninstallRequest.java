package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.release.internal.verb.UninstallTerms;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which release to remove, and how. */
public final class UninstallRequest implements Serializable {
    private static final long serialVersionUID = 1L;

    /** What happens to the dependents of deleted objects. */
    public enum Cascade {
        BACKGROUND,
        FOREGROUND,
        ORPHAN
    }

    final ReleaseId release;
    final OperationOptions options;
    final Cascade cascade;
    final boolean keepHistory;
    final boolean ignoreNotFound;
    final @Nullable Duration resumedAfter;
    final boolean restoreAdopted;

    private UninstallRequest(Builder builder) {
        restoreAdopted = builder.restoreAdopted;
        resumedAfter = builder.resumedAfter;
        release = builder.release;
        options = builder.options;
        cascade = builder.cascade;
        keepHistory = builder.keepHistory;
        ignoreNotFound = builder.ignoreNotFound;
    }

    public static Builder builder(ReleaseId release) {
        return new Builder(release);
    }

    public ReleaseId release() {
        return release;
    }

    /** {@code calledAt} is when this attempt began, by the API server's clock */
    UninstallTerms terms(Instant calledAt) {
        return new UninstallTerms(
                cascade,
                keepHistory ? UninstallTerms.Afterwards.KEEP : UninstallTerms.Afterwards.PURGE,
                restoreAdopted ? UninstallTerms.Adopted.RESTORE : UninstallTerms.Adopted.DELETE,
                Optional.ofNullable(resumedAfter).map(calledAt::minus));
    }

    /** Starts with Helm's defaults. */
    public static final class Builder {
        private final ReleaseId release;
        private OperationOptions options = OperationOptions.DEFAULTS;
        private Cascade cascade = Cascade.BACKGROUND;
        private boolean keepHistory;
        private boolean ignoreNotFound;
        private @Nullable Duration resumedAfter;
        private boolean restoreAdopted;

        private Builder(ReleaseId release) {
            this.release = release;
        }

        public Builder options(OperationOptions value) {
            options = value;
            return this;
        }

        public Builder cascade(Cascade value) {
            cascade = value;
            return this;
        }

        public Builder keepHistory(boolean value) {
            keepHistory = value;
            return this;
        }

        /** Succeeds if there is no such release. Set it when repeating a call: a finished uninstall leaves no trace. */
        public Builder ignoreNotFound(boolean value) {
            ignoreNotFound = value;
            return this;
        }

        /**
         * Says that this repeats a call that was first made that long ago, and may have finished. A release that has
         * been installed since is left alone.
         */
        public Builder resumedAfter(Duration time) {
            resumedAfter = time;
            return this;
        }

        /** Undoes the install: objects that the latest revision adopted become what they were, instead of being deleted. */
        public Builder restoreAdopted(boolean value) {
            restoreAdopted = value;
            return this;
        }

        public UninstallRequest build() {
            return new UninstallRequest(this);
        }
    }
}
