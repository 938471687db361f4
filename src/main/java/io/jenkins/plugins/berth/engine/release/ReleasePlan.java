package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;
import java.util.List;

/**
 * What an operation would change in the live cluster, with secrets masked.
 *
 * @param revision the revision that it would make
 * @param hooks the hooks that it would run, in order, such as {@code pre-upgrade Job prod/migrate}
 * @param token for {@link OperationOptions.Builder#planToken}
 */
public record ReleasePlan(
        Deployment.Action action, Revision revision, ReleaseDiff diff, List<String> hooks, String token)
        implements Serializable {
    public ReleasePlan {
        hooks = List.copyOf(hooks);
    }
}
