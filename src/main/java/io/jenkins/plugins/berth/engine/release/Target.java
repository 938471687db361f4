package io.jenkins.plugins.berth.engine.release;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A revision to move the cluster to.
 *
 * @param revision its record, which is not stored yet unless it is being resumed
 * @param before the objects that it is compared with
 * @param definitions the CRDs to apply first
 */
record Target(
        StoredRevision revision,
        List<ReleaseObject> objects,
        List<ReleaseObject> before,
        List<ReleaseObject> definitions) {

    Deployment.Action action() {
        return revision.action();
    }

    Target withDefinitions(List<ReleaseObject> crds) {
        return new Target(revision, objects, before, crds);
    }

    Target withDetails(UnaryOperator<RevisionDetails> change) {
        return new Target(revision.withDetails(change), objects, before, definitions);
    }

    /** The events whose hooks it runs, in order. */
    List<String> hookEvents() {
        return List.of(HookEvents.before(action()), HookEvents.after(action()));
    }

    /** The hooks that it has yet to run, in order, such as {@code pre-upgrade Job migrate}. */
    List<String> hookNames() {
        return hookEvents().stream()
                .flatMap(event -> revision.hooks(event).stream()
                        .filter(hook -> revision.details().phase(event, hook) != StoredHook.Phase.SUCCEEDED)
                        .map(hook -> event + " " + hook.kind() + " " + hook.name()))
                .toList();
    }
}
