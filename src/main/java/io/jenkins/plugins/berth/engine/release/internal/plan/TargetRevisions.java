package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.release.Deployment.Action;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.object.ApplyMethod;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.store.Caller;
import io.jenkins.plugins.berth.engine.release.internal.store.History;
import io.jenkins.plugins.berth.engine.release.internal.store.HookEvents;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredHook;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredRevision;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes targets of revisions, by what the history says about the release's objects and hooks. */
public record TargetRevisions(History history, KindCatalog catalog, Caller caller, ApplyChoice choice) {
    /** Works out what a draft has to remove, and notes that in its record along with who makes it. */
    TargetRevision ofDraft(StoredRevision draft, List<Manifest> manifests, List<Manifest> definitions) {
        List<ReleaseObject> objects = wanted(draft, manifests);
        Map<String, ObjectId> leftovers = possiblyLive();
        Stream.of(objects, catalog.stored(draft.hookManifests()), catalog.stored(definitions))
                .flatMap(List::stream)
                .forEach(object -> leftovers.remove(object.id().identity()));
        StoredRevision revision = withApplyMethod(withHooksDoneBefore(draft))
                .withDetails(details -> details.madeBy(caller)
                        .replacing(history.deployedNumber())
                        .withAdopted(adopted())
                        .withLeftovers(List.copyOf(leftovers.values())));
        return of(revision, objects);
    }

    /** The target of a revision that has ended, for telling how. */
    public TargetRevision ofEnded(StoredRevision revision) {
        return of(revision, catalog.objectsOf(revision.manifest()));
    }

    /** The target of a stored revision that is yet to be finished. Some of its kinds may not be served yet. */
    public TargetRevision ofUnfinished(StoredRevision revision) {
        return of(revision, wanted(revision, Manifest.split(revision.manifest())));
    }

    /** What objects were before revisions that have not deployed took them, by identity. */
    public Map<String, Map<String, Object>> adopted() {
        Map<String, Map<String, Object>> adopted = new LinkedHashMap<>();
        history.possiblyLive()
                .forEach(revision -> adopted.putAll(revision.details().adopted()));
        return adopted;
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

    /** Helm goes on as the latest revision says, so one that has not deployed says what its predecessor did. */
    private StoredRevision withApplyMethod(StoredRevision draft) {
        Optional<ApplyMethod> current =
                history.possiblyLive().stream().findFirst().map(StoredRevision::recordedApplyMethod);
        ApplyMethod usual =
                draft.action() == Action.ROLLBACK ? draft.recordedApplyMethod() : current.orElse(ApplyMethod.SERVER);
        ApplyMethod method = choice.method(usual, draft.action());
        return draft.recordingApplyMethod(current.orElse(method)).withDetails(details -> details.appliedBy(method));
    }

    private TargetRevision of(StoredRevision revision, List<ReleaseObject> objects) {
        return new TargetRevision(
                revision, objects, catalog.stored(revision.hookManifests()), baseline(revision), List.of(), List.of());
    }

    private Baseline baseline(StoredRevision revision) {
        List<ReleaseObject> applied = new ArrayList<>();
        Set<String> own = new HashSet<>();
        boolean remains = false;
        for (StoredRevision earlier : history.possiblyLive()) {
            List<ReleaseObject> objects = catalog.objectsOf(earlier.manifest());
            if (earlier.number() < revision.number()) {
                applied.addAll(objects);
            }
            // To a new install, what an unfinished uninstall has left was there before.
            remains |= revision.action() == Action.INSTALL && earlier.wasUninstallBegun();
            if (!remains) {
                Stream.concat(ReleaseObject.ids(objects).stream(), earlier.details().leftovers().stream())
                        .forEach(id -> own.add(id.identity()));
            }
        }
        Optional<StoredRevision> base = comparedWith(revision);
        return new Baseline(
                base.map(found -> catalog.objectsOf(found.manifest())).orElse(List.of()),
                base.map(found -> catalog.stored(found.hookManifests())).orElse(List.of()),
                applied,
                own);
    }

    /** A rollback undoes the latest revision, however far that came; an upgrade builds on the deployed one. */
    private Optional<StoredRevision> comparedWith(StoredRevision revision) {
        int replaced = revision.details().replaces();
        return history.find(revision.action() == Action.UPGRADE && replaced > 0 ? replaced : revision.number() - 1)
                .filter(base -> revision.action() != Action.INSTALL && !base.isUninstalled());
    }
}
