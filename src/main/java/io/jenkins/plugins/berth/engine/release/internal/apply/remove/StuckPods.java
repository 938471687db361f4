package io.jenkins.plugins.berth.engine.release.internal.apply.remove;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.DeleteOptions;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.object.Kind;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import io.jenkins.plugins.berth.engine.release.internal.object.Waits;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Replaces the pods that a StatefulSet's failed rollout left behind. Its controller waits for them to become ready
 * before it changes any, so neither a rollback nor a mended chart would ever reach them.
 */
public record StuckPods(Waits waits, Events events) {
    /** Which pods may be stuck. */
    public enum Scope {
        /** Those of a template that was never rolled out in full. */
        UNFINISHED_ROLLOUTS,
        /** Those of any earlier template, since the release has never been installed. */
        ALL_EARLIER
    }

    /** {@code before} has the objects as they were before they were applied. */
    public void replace(List<ObjectId> applied, LiveObjects before, Scope scope) {
        for (ObjectId id : applied) {
            Tree status = Tree.of(before.orEmpty(id), "status");
            if (Kind.STATEFUL_SET.is(id)
                    && status.at("readyReplicas").number(0)
                            < status.at("replicas").number(0)) {
                try {
                    observed(id).ifPresent(set -> replaceIn(id, Tree.of(set), scope));
                } catch (ApiException e) {
                    events.warning(id + " may wait for ever for a pod of the failed revision, which you then have to"
                            + " delete: " + e.getMessage());
                }
            }
        }
    }

    /** Until its controller has seen the new template, it would make a deleted pod again from the old one. */
    private Optional<Map<String, Object>> observed(ObjectId id) {
        return waits.cluster()
                .await(
                        Query.of(id.ref()),
                        Deadline.after(waits.timeout()),
                        sets -> sets.isEmpty()
                                ? Optional.of(Map.<String, Object>of())
                                : sets.stream()
                                        .filter(set -> Tree.of(set, "status", "observedGeneration")
                                                        .number(0)
                                                >= Tree.of(set, "metadata", "generation")
                                                        .number(0))
                                        .findFirst());
    }

    private void replaceIn(ObjectId id, Tree set, Scope scope) {
        Tree strategy = set.at("spec", "updateStrategy");
        if (!strategy.at("type").string().equals("RollingUpdate")) {
            return;
        }
        Set<String> sound =
                new HashSet<>(Set.of(set.at("status", "updateRevision").string()));
        if (scope == Scope.UNFINISHED_ROLLOUTS) {
            sound.add(set.at("status", "currentRevision").string());
        }
        Query pods = Query.of("v1", "Pod")
                .in(id.namespace())
                .labelled(set.at("spec", "selector", "matchLabels").stringMap());
        for (Map<String, Object> pod : waits.cluster().list(pods)) {
            Tree metadata = Tree.of(pod, "metadata");
            boolean stuck = metadata.at("ownerReferences").items().stream()
                            .anyMatch(owner -> owner.at("uid").equals(set.at("metadata", "uid")))
                    && !sound.contains(
                            metadata.at("labels", "controller-revision-hash").string())
                    && Tree.of(pod, "status", "conditions").items().stream()
                            .noneMatch(
                                    condition -> condition.at("type").string().equals("Ready")
                                            && condition.at("status").string().equals("True"));
            if (stuck) {
                events.progress("Replacing " + ObjectRef.of(pod) + ", which is of an earlier rollout and is not ready");
                waits.cluster()
                        .delete(
                                ObjectRef.of(pod),
                                DeleteOptions.BACKGROUND.ifUid(
                                        metadata.at("uid").string()));
            }
        }
    }
}
