package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.store.HookEvents;
import io.jenkins.plugins.berth.engine.release.internal.store.RevisionDetails;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredHook;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A revision to move the cluster to.
 *
 * @param revision its record, which is not stored yet unless it is being resumed
 * @param hooks the objects of all its hooks, for comparing
 * @param definitions the CRDs to apply first
 * @param expected for a plan: CRDs and namespaces that something else will have made by the time of the deploy
 */
public record TargetRevision(
        StoredRevision revision,
        List<ReleaseObject> objects,
        List<ReleaseObject> hooks,
        Baseline baseline,
        List<ReleaseObject> definitions,
        List<ReleaseObject> expected) {

    public Deployment.Action action() {
        return revision.action();
    }

    public List<ReleaseObject> objectsAndHooks() {
        return Stream.concat(objects.stream(), hooks.stream()).toList();
    }

    TargetRevision after(List<ReleaseObject> crds, List<ReleaseObject> others) {
        return new TargetRevision(revision, objects, hooks, baseline, crds, others);
    }

    public TargetRevision withDetails(UnaryOperator<RevisionDetails> change) {
        return new TargetRevision(revision.withDetails(change), objects, hooks, baseline, definitions, expected);
    }

    /** The events whose hooks it runs, in order. */
    public List<String> hookEvents() {
        return List.of(HookEvents.before(action()), HookEvents.after(action()));
    }

    public List<StoredHook> hooksToRun(String event) {
        return revision.hooks(event).stream()
                .filter(hook -> revision.details().phase(event, hook) != StoredHook.Phase.SUCCEEDED)
                .toList();
    }
}
