package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.internal.Parallel;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldOwners;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import io.jenkins.plugins.berth.engine.release.internal.object.ObjectStates;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.object.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Applies objects kind by kind, and those of one kind side by side. */
public final class Applier {
    public static final String MANAGER = "helm";
    public static final WriteOptions AS_HELM = WriteOptions.by(MANAGER).fieldValidation("Strict");

    private static final int MIGRATION_ATTEMPTS = 5;
    private static final Remedy TAKE_FIELDS = Remedy.of(
            "somebody else has set these fields: leave them out of the chart, or take them with {}",
            UserOption.FORCE_CONFLICTS);

    private final Waits waits;
    private final WriteOptions options;

    public Applier(Waits waits, WriteOptions options) {
        this.waits = waits;
        this.options = options;
    }

    public Applier forcing() {
        return new Applier(waits, options.forced());
    }

    public WriteOptions options() {
        return options;
    }

    public static BerthException rejected(ReleaseObject object, ApiException refusal) {
        Failure failure = refusal.failure()
                .describedAs(object.source() + ": " + refusal.failure().problem())
                .concerning(object.id());
        return new BerthException(refusal.isConflict() ? failure.remediedBy(TAKE_FIELDS) : failure, refusal);
    }

    /** Consecutive objects of one kind, in their order. */
    static <T> List<List<T>> byKind(List<T> items, Function<T, ObjectId> id) {
        List<List<T>> runs = new ArrayList<>();
        String kind = null;
        for (T item : items) {
            if (!id.apply(item).kind().equals(kind)) {
                kind = id.apply(item).kind();
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(item);
        }
        return runs;
    }

    /** Returns each object's state in the server's answer. */
    public List<ObjectStatus> apply(List<ReleaseObject> objects, LiveObjects live) {
        Cluster cluster = waits.patientCluster();
        List<ObjectStatus> applied = new ArrayList<>();
        for (List<ReleaseObject> kind : byKind(objects, ReleaseObject::id)) {
            applied.addAll(Parallel.map(kind, object -> apply(cluster, object, live.find(object.id()))));
            if (Kind.DEFINITION.is(kind.get(0).id())) {
                List<ObjectRef> definitions =
                        kind.stream().map(object -> object.id().ref()).toList();
                waits.untilEstablished(definitions);
            }
        }
        return applied;
    }

    private ObjectStatus apply(Cluster cluster, ReleaseObject object, Optional<Map<String, Object>> live) {
        try {
            if (live.filter(FieldOwners::needMigration).isPresent()) {
                migrate(cluster, object.id().ref());
            }
            return ObjectStates.of(object.id(), cluster.apply(object.body(), options));
        } catch (ApiException e) {
            throw rejected(object, e);
        }
    }

    private static void migrate(Cluster cluster, ObjectRef ref) {
        for (int attempt = 1; ; attempt++) {
            Map<String, Object> live = cluster.get(ref).orElse(Map.of());
            if (!FieldOwners.needMigration(live)) {
                return;
            }
            String version = Tree.of(live, "metadata", "resourceVersion").string();
            Map<String, Object> metadata =
                    Map.of("resourceVersion", version, "managedFields", FieldOwners.migrated(live));
            try {
                cluster.patch(ref, Patch.merge(Map.of("metadata", metadata)), WriteOptions.by(MANAGER));
                return;
            } catch (ApiException e) {
                if (!e.isConflict() || attempt == MIGRATION_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }
}
