package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.internal.Timestamps;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the metadata of a revision's Secret tells, without the record in it. */
public record RevisionHead(
        ReleaseId release,
        int number,
        RevisionStatus status,
        String secretName,
        String uid,
        String resourceVersion,
        Instant created,
        List<String> operations) {
    static final String OPERATION = "berth.jenkins.io/operation";
    static final String EARLIER_OPERATIONS = "berth.jenkins.io/earlier-operations";

    /** Empty for a Secret that carries Helm's owner label but not the labels of a revision. */
    public static Optional<RevisionHead> of(Map<String, Object> secret) {
        Tree metadata = Tree.of(secret, "metadata");
        Tree labels = metadata.at("labels");
        try {
            return Optional.of(new RevisionHead(
                    new ReleaseId(
                            metadata.at("namespace").string(), labels.at("name").string()),
                    Integer.parseInt(labels.at("version").string()),
                    RevisionStatus.of(labels.at("status").string()),
                    metadata.at("name").string(),
                    metadata.at("uid").string(),
                    metadata.at("resourceVersion").string(),
                    Timestamps.read(metadata.at("creationTimestamp")),
                    Stream.of(OPERATION, EARLIER_OPERATIONS)
                            .flatMap(key ->
                                    metadata.at("annotations", key).string().lines())
                            .toList()));
        } catch (NumberFormatException | BerthException e) {
            return Optional.empty();
        }
    }
}
