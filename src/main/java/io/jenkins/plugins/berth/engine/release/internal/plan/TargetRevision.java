package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.store.HookEvents;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionDetails;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredHook;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A revision to move the cluster to.
 *
 * @param revision its record, which is not stored yet unless it is being resumed
 * @param before the objects that it is compared with
 * @param definitions the CRDs to apply first
 */
public record TargetRevision(
        StoredRevision revision,
        List<ReleaseObject> objects,
        List<ReleaseObject> before,
        List<ReleaseObject> definitions) {

    public Deployment.Action action() {
        return revision.action();
    }

    TargetRevision withDefinitions(List<ReleaseObject> crds) {
        return new TargetRevision(revision, objects, before, crds);
    }

    public TargetRevision withDetails(UnaryOperator<RevisionDetails> change) {
        return new TargetRevision(revision.withDetails(change), objects, before, definitions);
    }

    /** The events whose hooks it runs, in order. */
    public List<String> hookEvents() {
        return List.of(HookEvents.before(action()), HookEvents.after(action()));
    }

    /** The hooks that it has yet to run, in order, such as {@code pre-upgrade Job migrate}. */
    public List<String> hookNames() {
        return hookEvents().stream()
                .flatMap(event -> revision.hooks(event).stream()
                        .filter(hook -> revision.details().phase(event, hook) != StoredHook.Phase.SUCCEEDED)
                        .map(hook -> event + " " + hook.kind() + " " + hook.name()))
                .toList();
    }
}
