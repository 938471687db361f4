package io.jenkins.plugins.berth.engine.release.internal.apply;

import io.jenkins.plugins.berth.engine.release.ObjectId;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveChange;
import io.jenkins.plugins.berth.engine.release.internal.object.LiveObjects;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the server's dry runs say that applying a revision will do. A plan shows it, and a deploy goes on from it.
 *
 * @param live the revision's objects and CRDs as they were read
 * @param adopted what the objects were before the release took them, by identity
 * @param settled the objects that the server would leave exactly as they were read
 */
public record Rehearsal(
        LiveObjects live,
        Map<String, Map<String, Object>> adopted,
        ApplyTerms terms,
        List<LiveChange> changes,
        Set<ObjectId> settled) {}
