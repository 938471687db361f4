package io.jenkins.plugins.berth.engine.release.internal.hook;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Manifest;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.apply.Applier;
import io.jenkins.plugins.berth.engine.release.internal.apply.ApplyTerms;
import io.jenkins.plugins.berth.engine.release.internal.object.ApplyMethod;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveReader;
import io.jenkins.plugins.berth.engine.release.internal.object.Ownership;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.object.Waits;
import io.jenkins.plugins.berth.engine.release.internal.store.StoredHook;
import java.util.List;
import java.util.function.Consumer;

/** Makes, awaits and deletes the objects of hooks. */
public record HookObjects(
        KindCatalog catalog,
        LiveReader reader,
        Applier applier,
        Waits waits,
        Ownership ownership,
        ApplyTerms.Conflicts conflicts,
        Events events) {

    /** A delete hook in an API version that the cluster has dropped must not keep its release alive for ever. */
    List<ReleaseObject> wanted(String event, StoredHook hook) {
        List<Manifest> manifest = hook.manifestsToRun();
        if (event.endsWith("-delete")
                && !ReleaseObject.ids(KindCatalog.unplaced(manifest)).stream().allMatch(catalog::isServed)) {
            events.warning("skipping " + event + " hook " + hook.path() + ": the cluster no longer serves its kind");
            return List.of();
        }
        return catalog.wanted(manifest);
    }

    List<ReleaseObject> stored(StoredHook hook) {
        return catalog.stored(hook.manifestsToRun());
    }

    boolean exist(List<ReleaseObject> objects) {
        return !reader.metadataOf(ReleaseObject.ids(objects)).byIdentity().isEmpty();
    }

    /** Deletes what an earlier run left, if the hook's policy is to. */
    void clearTheWay(StoredHook hook, List<ReleaseObject> objects) {
        LiveObjects live = reader.metadataOf(ReleaseObject.ids(objects));
        List<ObjectId> present = ReleaseObject.ids(objects).stream()
                .filter(id -> live.find(id).isPresent())
                .toList();
        for (ReleaseObject object : objects) {
            ownership.obstacleToHook(object, live.orEmpty(object.id())).ifPresent(problem -> {
                throw new HookFailedException(problem, object.id());
            });
        }
        if (hook.deletedWhen(StoredHook.Phase.NOT_STARTED)) {
            waits.untilDeleted(delete(present));
        } else {
            present.stream()
                    .filter(Kind::runsOnce)
                    .forEach(id -> events.warning(hook.path() + ": " + id
                            + " is left from an earlier run and will not run again; add before-hook-creation to its"
                            + " delete policy"));
        }
    }

    void make(List<ReleaseObject> objects, ApplyMethod method) {
        applier.apply(objects, reader.whole(ReleaseObject.ids(objects)), ApplyTerms.forHooks(method, conflicts));
    }

    void await(List<ReleaseObject> objects, Consumer<String> log) {
        for (ReleaseObject object : objects) {
            waits.untilCompleted(object.id().ref(), line -> {
                log.accept(line);
                events.progress(object.id().name() + " | " + line);
            });
        }
    }

    List<ObjectRef> delete(List<ObjectId> ids) {
        List<ObjectRef> doomed = ids.stream()
                .filter(id -> !Kind.DEFINITION.is(id) && catalog.isServed(id))
                .map(ObjectId::ref)
                .toList();
        doomed.forEach(waits.patientCluster()::delete);
        return doomed;
    }
}
