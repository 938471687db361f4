package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.chart.Manifest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A revision to move the cluster to.
 *
 * @param revision its record, which is not stored yet unless it is being resumed
 * @param before the objects that it is compared with
 * @param definitions the CRDs to apply first
 */
record Target(
        Deployment.Action action,
        StoredRevision revision,
        List<ReleaseObject> objects,
        List<ReleaseObject> before,
        List<ReleaseObject> definitions,
        boolean takeOwnership) {

    /** Works out what a draft has to remove, and notes that in its record along with who makes it. */
    static Target of(Operation operation, Deployment.Action action, StoredRevision draft, List<Manifest> manifests) {
        List<ReleaseObject> objects = wanted(operation, action, draft, manifests);
        Map<String, ObjectId> leftovers = Footprint.of(operation);
        objects.forEach(object -> leftovers.remove(object.id().identity()));
        StoredRevision revision = draft.withStamp(stamp -> stamp.withOperation(operation.id)
                .replacing(operation.history.deployedNumber())
                .withLeftovers(List.copyOf(leftovers.values())));
        return new Target(action, revision, objects, before(operation, action, revision), List.of(), false);
    }

    /** The target of a revision that an earlier call stored. */
    static Target of(Operation operation, StoredRevision revision) {
        Deployment.Action action = revision.stamp().action().orElse(Deployment.Action.UPGRADE);
        List<ReleaseObject> objects = operation.objectsOf(revision);
        return new Target(action, revision, objects, before(operation, action, revision), List.of(), false);
    }

    /** A stored target, ready to be applied: some of its kinds may be defined by objects that it has yet to apply. */
    Target resumed(Operation operation) {
        List<ReleaseObject> wanted = wanted(operation, action, revision, Manifest.split(revision.manifest()));
        return new Target(action, revision, wanted, before, definitions, takeOwnership);
    }

    Target withDefinitions(List<ReleaseObject> crds) {
        return new Target(action, revision, objects, before, crds, takeOwnership);
    }

    Target takingOwnership(boolean take) {
        return new Target(action, revision, objects, before, definitions, take);
    }

    List<String> hookEvents(Operation operation) {
        return operation.options.hooks ? List.of(HookEvents.before(action), HookEvents.after(action)) : List.of();
    }

    /** The hooks that it will run, in order. */
    List<String> hooks(Operation operation) {
        List<String> names = new ArrayList<>();
        for (String event : hookEvents(operation)) {
            revision.hooks(event)
                    .forEach(hook -> names.add(operation.mask.apply(event + " " + hook.kind() + " " + hook.name())));
        }
        return names;
    }

    private static List<ReleaseObject> wanted(
            Operation operation, Deployment.Action action, StoredRevision revision, List<Manifest> manifests) {
        revision.hooks(HookEvents.before(action)).stream()
                .filter(hook -> hook.kind().equals("CustomResourceDefinition"))
                .forEach(hook ->
                        Catalog.unplaced(hook.manifests()).forEach(crd -> operation.catalog.expect(crd.body())));
        return operation.catalog.wanted(manifests);
    }

    /** A rollback undoes the latest revision, however far that came; an upgrade builds on the deployed one. */
    private static List<ReleaseObject> before(Operation operation, Deployment.Action action, StoredRevision revision) {
        if (action == Deployment.Action.INSTALL) {
            return List.of();
        }
        int replaced = revision.stamp().replaces();
        return operation
                .history
                .find(action == Deployment.Action.UPGRADE && replaced > 0 ? replaced : revision.number() - 1)
                .filter(base -> base.status() != RevisionStatus.UNINSTALLED)
                .map(operation::objectsOf)
                .orElse(List.of());
    }
}
