package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.cluster.WriteOptions;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import io.jenkins.plugins.berth.engine.release.internal.apply.merge.MergePatch;
import io.jenkins.plugins.berth.engine.release.internal.apply.merge.ThreeWayMerge;
import io.jenkins.plugins.berth.engine.release.internal.object.ApplyMethod;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldManager;
import io.jenkins.plugins.berth.engine.release.internal.object.FieldSet;
import io.jenkins.plugins.berth.engine.release.internal.object.FlatFields;
import io.jenkins.plugins.berth.engine.release.internal.object.OwnedFields;
import io.jenkins.plugins.berth.engine.release.internal.object.Rejections;
import io.jenkins.plugins.berth.engine.release.internal.object.ReleaseObject;
import io.jenkins.plugins.berth.engine.release.internal.object.StoredForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** One attempt at bringing one object from what was read of it to what the chart says, for real or as a dry run. */
final class ObjectWrite {
    private static final int ATTEMPTS = 8;
    private static final Pattern SWITCH = Pattern.compile(".*([sS]trategy|Profile)\\.type");

    /** Whether the server stores what it is sent. */
    enum Mode {
        REAL,
        DRY_RUN
    }

    private final ReleaseObject object;
    private final ApplyTerms terms;
    private final Map<String, Object> live;
    private final Map<String, Object> body;
    private final List<FieldManager> managers;
    private final boolean handsOverReplicas;

    /** The live object is empty if there is none. */
    ObjectWrite(ReleaseObject object, Map<String, Object> live, ApplyTerms terms) {
        this.object = object;
        this.live = live;
        this.terms = terms;
        body = StoredForm.of(object.id(), object.body(), live);
        managers = FieldManager.of(live);
        handsOverReplicas = !Tree.of(body, "spec", "replicas").exists()
                && (helmOwns(set -> set.field("spec").field("replicas"))
                        || terms.earlierOf(object.id()).stream().anyMatch(old -> Tree.of(old, "spec", "replicas")
                                .exists()))
                && terms.autoscaled().test(object.id());
    }

    Map<String, Object> body() {
        return body;
    }

    /** Equal for two writes that ask the same of the same version of an object. */
    List<?> inputs() {
        return List.of(
                body,
                Tree.of(live, "metadata", "resourceVersion").string(),
                terms.method(),
                terms.conflicts(),
                terms.earlierOf(object.id()),
                isAdopting(),
                handsOverReplicas);
    }

    /** Returns the object as the server then has it. If somebody else writes it meanwhile, it is read again. */
    Map<String, Object> send(Cluster cluster, Mode mode) {
        ObjectWrite write = this;
        for (int attempt = 1; ; attempt++) {
            try {
                return write.sendOnce(cluster, mode);
            } catch (ApiException e) {
                boolean stale = e.isAlreadyExists()
                        || (e.isConflict() && Rejections.conflictsIn(e).isEmpty())
                        || (e.isNotFound() && !write.live.isEmpty());
                if (!stale || attempt == ATTEMPTS) {
                    throw e;
                }
                write = new ObjectWrite(object, cluster.get(object.id().ref()).orElse(Map.of()), terms);
            }
        }
    }

    /** What the object would become, for when the server cannot be asked yet. */
    Map<String, Object> estimate() {
        return merge().result();
    }

    /** Whether the chart has not changed it, and it is as the chart says. */
    boolean changesNothing() {
        List<Map<String, Object>> earlier = terms.earlierOf(object.id());
        return terms.method() != ApplyMethod.REPLACE
                && !earlier.isEmpty()
                && earlier.stream().allMatch(object.body()::equals)
                && (terms.method() == ApplyMethod.CLIENT || managers.stream().noneMatch(FieldManager::isEarlierHelm))
                && new FlatFields(body).unmetBy(new FlatFields(live)).isEmpty();
    }

    private Map<String, Object> sendOnce(Cluster cluster, Mode mode) {
        // Unknown fields only draw a warning here, as they do from Helm.
        WriteOptions lenient = options(WriteOptions.by(FieldManager.HELM), mode);
        if (terms.method() == ApplyMethod.SERVER) {
            return applyOnServer(cluster, mode);
        }
        if (live.isEmpty()) {
            return cluster.create(body, lenient);
        }
        if (terms.method() == ApplyMethod.CLIENT) {
            return patchTo(merge().result(), cluster, lenient);
        }
        Map<String, Object> whole = handsOverReplicas
                ? MapEdits.with(body, Tree.of(live, "spec", "replicas").value(), "spec", "replicas")
                : body;
        return cluster.update(
                MapEdits.with(
                        whole, Tree.of(live, "metadata", "resourceVersion").value(), "metadata", "resourceVersion"),
                options(FieldManager.AS_HELM, mode));
    }

    private Map<String, Object> applyOnServer(Cluster cluster, Mode mode) {
        if (live.isEmpty()) {
            return apply(cluster, mode, false);
        }
        ThreeWayMerge merge = merge();
        // An apply can remove only fields that we own. Nobody owns a default, or a key that came from stringData.
        boolean mustPatch = merge.displacesFields() || helmOwns(set -> set.field("stringData"));
        boolean releasesReplicas =
                handsOverReplicas && helmOwns(set -> set.field("spec").field("replicas"));
        if (mustPatch || releasesReplicas || managers.stream().anyMatch(FieldManager::isEarlierHelm)) {
            checkConflicts(cluster, merge.displacesFields());
            WriteOptions options = options(FieldManager.AS_HELM, mode);
            if (mode == Mode.DRY_RUN) {
                return patchTo(merge.result(), cluster, options);
            }
            Map<String, Object> patched = mustPatch ? patchTo(merge.result(), cluster, options) : live;
            setManagers(
                    cluster,
                    patched,
                    ManagerEdits.joiningHelms(
                            patched, releasesReplicas ? ManagerEdits::withoutReplicas : UnaryOperator.identity()));
        }
        Map<String, Object> applied = apply(cluster, mode, merge.displacesFields());
        boolean shared = isAdopting() && FieldManager.of(applied).stream().anyMatch(FieldManager::isKubectl);
        // Until kubectl's share in the fields is gone, the next change to one of them would conflict with it.
        return shared && mode == Mode.REAL
                ? setManagers(cluster, applied, ManagerEdits.without(applied, FieldManager::isKubectl))
                : applied;
    }

    /** The server looks for conflicts before it validates, and the patch that follows is validated too. */
    private void checkConflicts(Cluster cluster, boolean switching) {
        try {
            apply(cluster, Mode.DRY_RUN, switching);
        } catch (ApiException e) {
            if (e.code() != 422) {
                throw e;
            }
        }
    }

    private Map<String, Object> apply(Cluster cluster, Mode mode, boolean switching) {
        WriteOptions options = options(FieldManager.AS_HELM, mode);
        try {
            return cluster.apply(
                    body, terms.conflicts() == ApplyTerms.Conflicts.OVERWRITE ? options.forced() : options);
        } catch (ApiException e) {
            List<Rejections.Conflict> conflicts = Rejections.conflictsIn(e);
            if (conflicts.isEmpty()) {
                throw e;
            }
            List<Rejections.Conflict> standing = conflicts.stream()
                    .filter(conflict -> !yields(conflict)
                            && !(switching && SWITCH.matcher(conflict.field()).matches()))
                    .toList();
            if (!standing.isEmpty()) {
                throw Rejections.narrowedTo(standing, object.id(), e);
            }
            return cluster.apply(body, options.forced());
        }
    }

    /** Whether the other manager's value is no edit for the user to decide about. */
    private boolean yields(Rejections.Conflict conflict) {
        boolean formerOwner = managers.stream()
                .filter(manager -> manager.name().equals(conflict.manager()))
                .anyMatch(manager -> manager.isEarlierHelm() || (isAdopting() && manager.isKubectl()));
        // From Helm, stringData overwrites without a conflict.
        boolean fromText = Tree.of(object.body(), "stringData")
                .map()
                .containsKey(conflict.field().replaceFirst("^\\.data\\.", ""));
        return formerOwner
                || fromText
                || (conflict.equals(new Rejections.Conflict(".spec.replicas", "kube-controller-manager"))
                        && !terms.autoscaled().test(object.id()));
    }

    private ThreeWayMerge merge() {
        List<Map<String, Object>> earlier = new ArrayList<>();
        for (Map<String, Object> manifest : terms.earlierOf(object.id())) {
            Map<String, Object> old = StoredForm.of(object.id(), manifest, live);
            for (FieldManager manager : managers) {
                // The server keeps a field that the chart drops for as long as somebody else owns it.
                if (terms.method() == ApplyMethod.SERVER && !manager.isHelm()) {
                    old = OwnedFields.withoutAdditions(Tree.of(old), manager.fields(), Tree.of(body));
                }
            }
            earlier.add(handsOverReplicas ? MapEdits.with(old, null, "spec", "replicas") : old);
        }
        return new ThreeWayMerge(object.id(), live, earlier, body);
    }

    private Map<String, Object> patchTo(Map<String, Object> result, Cluster cluster, WriteOptions options) {
        Map<String, Object> patch = MergePatch.between(live, result);
        return patch.isEmpty() ? live : cluster.patch(object.id().ref(), MergePatch.onto(live, patch), options);
    }

    private Map<String, Object> setManagers(Cluster cluster, Map<String, Object> current, List<Object> entries) {
        Patch patch = MergePatch.onto(current, Map.of("metadata", Map.of("managedFields", entries)));
        return cluster.patch(object.id().ref(), patch, WriteOptions.by(FieldManager.HELM));
    }

    private boolean helmOwns(UnaryOperator<FieldSet> field) {
        return managers.stream()
                .anyMatch(manager ->
                        manager.isHelm() && field.apply(manager.fields()).exists());
    }

    private boolean isAdopting() {
        return terms.adopting().contains(object.id().identity());
    }

    private static WriteOptions options(WriteOptions options, Mode mode) {
        return mode == Mode.DRY_RUN ? options.dryRun() : options;
    }
}
