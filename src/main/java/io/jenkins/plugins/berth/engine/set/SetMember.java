package io.jenkins.plugins.berth.engine.set;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One release of a set: what was planned for it, and what became of it. Secrets are masked.
 *
 * @param kubeContext empty for the one that the set was deployed with
 * @param needs the {@link #id() ids} of the members that it waits for
 * @param plan null unless the set's plan is to install or upgrade it
 * @param deployment null unless it was started
 * @param undoing the rollback or uninstall that undid it after another member failed, or null
 * @param cause why it failed or could not be undone, or empty
 */
public record SetMember(
        String kubeContext,
        ReleaseId release,
        List<String> needs,
        Change change,
        State state,
        @Nullable ReleasePlan plan,
        @Nullable Deployment deployment,
        @Nullable Deployment undoing,
        String cause)
        implements Serializable {

    /** What the set asks of the release. */
    public enum Change {
        INSTALL,
        UPGRADE,
        UNINSTALL,
        NONE;

        @Override
        public String toString() {
            return this == NONE ? "unchanged" : name().toLowerCase(Locale.ROOT);
        }
    }

    /** How far it came. */
    public enum State {
        PLANNED,
        UNCHANGED,
        DONE,
        FAILED,
        NOT_STARTED,
        /** It was done, and then undone because another member failed. */
        UNDONE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    public SetMember {
        needs = List.copyOf(needs);
    }

    /** Such as {@code shop/api}, or {@code prod/shop/api} in a context of its own. */
    public String id() {
        return (kubeContext.isEmpty() ? "" : kubeContext + "/") + release.namespace() + "/" + release.name();
    }
}
