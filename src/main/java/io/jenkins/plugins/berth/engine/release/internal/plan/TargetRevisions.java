package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.store.Caller;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.HookEvents;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredHook;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes targets of revisions, by what the history says about the release's objects and hooks. */
public record TargetRevisions(History history, KindCatalog catalog, Caller caller) {
    /** Works out what a draft has to remove, and notes that in its record along with who makes it. */
    TargetRevision ofDraft(StoredRevision draft, List<Manifest> manifests) {
        List<ReleaseObject> objects = wanted(draft, manifests);
        Map<String, ObjectId> leftovers = possiblyLive();
        objects.forEach(object -> leftovers.remove(object.id().identity()));
        StoredRevision revision = withHooksDoneBefore(draft).withDetails(details -> details.madeBy(caller)
                .replacing(history.deployedNumber())
                .withLeftovers(List.copyOf(leftovers.values())));
        return new TargetRevision(revision, objects, before(revision), List.of());
    }

    /** The target of a revision that has ended, for telling how. */
    public TargetRevision ofEnded(StoredRevision revision) {
        return new TargetRevision(revision, catalog.objectsOf(revision.manifest()), before(revision), List.of());
    }

    /** The target of a stored revision that is yet to be finished. Some of its kinds may not be served yet. */
    public TargetRevision ofUnfinished(StoredRevision revision) {
        return new TargetRevision(
                revision, wanted(revision, Manifest.split(revision.manifest())), before(revision), List.of());
    }

    /** Every object that the release may have in the cluster now, by identity. */
    public Map<String, ObjectId> possiblyLive() {
        Map<String, ObjectId> ids = new LinkedHashMap<>();
        for (StoredRevision revision : history.possiblyLive()) {
            ReleaseObject.ids(catalog.objectsOf(revision.manifest())).forEach(id -> ids.putIfAbsent(id.identity(), id));
            // These outlast the revisions that had them.
            revision.details().leftovers().forEach(id -> ids.putIfAbsent(id.identity(), id));
        }
        return ids;
    }

    /**
     * An install that follows one that did not succeed keeps the hooks that did, up to the first that differs: a later
     * one may depend on it.
     */
    private StoredRevision withHooksDoneBefore(StoredRevision draft) {
        Optional<StoredRevision> attempt = history.latest()
                .filter(latest -> draft.action() == Action.INSTALL && latest.action() == Action.INSTALL)
                .filter(latest ->
                        !latest.wasUninstallBegun() && !latest.summary().succeeded());
        StoredRevision revision = draft;
        if (attempt.isPresent()) {
            for (String event : List.of(HookEvents.before(Action.INSTALL), HookEvents.after(Action.INSTALL))) {
                List<StoredHook> earlier = attempt.get().hooks(event);
                List<StoredHook> hooks = draft.hooks(event);
                for (int index = 0; index < hooks.size(); index++) {
                    if (index >= earlier.size()
                            || !earlier.get(index)
                                    .text()
                                    .equals(hooks.get(index).text())
                            || attempt.get().details().phase(event, earlier.get(index)) != StoredHook.Phase.SUCCEEDED) {
                        return revision;
                    }
                    revision = revision.withLastRun(
                            event, hooks.get(index).index(), earlier.get(index).succeededRun());
                }
            }
        }
        return revision;
    }

    private List<ReleaseObject> wanted(StoredRevision revision, List<Manifest> manifests) {
        revision.hooks(HookEvents.before(revision.action())).stream()
                .filter(hook -> hook.kind().equals("CustomResourceDefinition"))
                .forEach(hook -> KindCatalog.unplaced(hook.manifests()).forEach(crd -> catalog.expect(crd.body())));
        return catalog.wanted(manifests);
    }

    /** A rollback undoes the latest revision, however far that came; an upgrade builds on the deployed one. */
    private List<ReleaseObject> before(StoredRevision revision) {
        if (revision.action() == Action.INSTALL) {
            return List.of();
        }
        int replaced = revision.details().replaces();
        return history.find(revision.action() == Action.UPGRADE && replaced > 0 ? replaced : revision.number() - 1)
                .filter(base -> !base.isUninstalled())
                .map(base -> catalog.objectsOf(base.manifest()))
                .orElse(List.of());
    }
}
