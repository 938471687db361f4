package io.jenkins.plugins.berth.engine.release.history.live;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.cluster.ApiException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleaseNotFoundException;
import io.jenkins.plugins.berth.engine.release.Releases;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import io.jenkins.plugins.berth.engine.release.history.Status;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import java.io.Serializable;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A release as its cluster had it at one moment.
 *
 * @param time by the clock of the machine that asked, before it did
 * @param clusterMark as in {@link io.jenkins.plugins.berth.engine.release.history.Placement}
 * @param revisions oldest first; empty if there is no such release
 * @param health null if nothing is installed, or if it is too early to tell
 * @param contents of the revisions that an operation has just made, by number
 */
public record Sighting(
        Instant time,
        String clusterMark,
        List<Revision> revisions,
        @Nullable Finding health,
        Map<Integer, RevisionContent> contents)
        implements Serializable {
    public Sighting {
        revisions = List.copyOf(revisions);
        contents = Map.copyOf(contents);
    }

    public static ClusterWork<Sighting> of(ReleaseId release) {
        return new Look(release);
    }

    /** With the contents of the revisions that it made. The secrets are the texts that it masked. */
    public static ClusterWork<Sighting> after(Deployment deployment, List<String> secrets) {
        return new LookAfter(deployment, List.copyOf(secrets));
    }

    int latestNumber() {
        return revisions.isEmpty() ? 0 : revisions.get(revisions.size() - 1).number();
    }

    /** The revision that is deployed, or 0. */
    int deployedNumber() {
        return revisions.stream()
                .filter(revision -> revision.status() == RevisionStatus.DEPLOYED)
                .mapToInt(Revision::number)
                .max()
                .orElse(0);
    }

    private record Look(ReleaseId release) implements ClusterWork<Sighting> {
        @Override
        public Sighting run(Cluster cluster, Events events) {
            Releases releases = new Releases(cluster, events);
            Sighting listed = list(cluster, releases, release);
            return listed.with(listed.readHealth(releases, release), Map.of());
        }
    }

    private record LookAfter(Deployment deployment, List<String> secrets) implements ClusterWork<Sighting> {
        @Override
        public Sighting run(Cluster cluster, Events events) {
            ReleaseId release = deployment.release();
            Releases releases = new Releases(cluster, Events.NONE);
            Sighting listed = list(cluster, releases, release);
            Revision made = deployment.revision();
            if (made == null || deployment.action() == Deployment.Action.UNINSTALL) {
                return listed;
            }
            Map<Integer, RevisionContent> contents = new HashMap<>();
            if (listed.has(made)) {
                contents.put(made.number(), RevisionContent.of(releases.get(release, made.number()), secrets));
            }
            Revision restored = deployment.restored();
            if (restored != null && listed.has(restored)) {
                contents.put(restored.number(), RevisionContent.of(releases.get(release, restored.number()), secrets));
            }
            Finding health = deployment.outcome() == Deployment.Outcome.SUCCEEDED
                    ? Finding.ofHealth(deployment.objects(), made.number(), listed.time())
                    : listed.readHealth(releases, release);
            // An operation that does not wait leaves its pods starting, which says nothing of how they will do.
            return listed.with(health == null || health.status() == Status.NOT_READY ? null : health, contents);
        }
    }

    private boolean has(Revision wanted) {
        return revisions.stream()
                .anyMatch(revision -> revision.number() == wanted.number()
                        && revision.updated().equals(wanted.updated()));
    }

    private Sighting with(@Nullable Finding found, Map<Integer, RevisionContent> read) {
        return new Sighting(time, clusterMark, revisions, found, read);
    }

    private @Nullable Finding readHealth(Releases releases, ReleaseId release) {
        int deployed = deployedNumber();
        return deployed == 0
                ? null
                : Finding.ofHealth(releases.status(release, deployed).objects(), latestNumber(), time);
    }

    private static Sighting list(Cluster cluster, Releases releases, ReleaseId release) {
        Instant time = Instant.now();
        List<Revision> revisions;
        try {
            revisions = releases.history(release, 0);
        } catch (ReleaseNotFoundException e) {
            revisions = List.of();
        }
        return new Sighting(time, markOf(cluster, release), revisions, null, Map.of());
    }

    /** The address alone does not do: every cluster is {@code kubernetes.default.svc} to its own pods. */
    private static String markOf(Cluster cluster, ReleaseId release) {
        try {
            return cluster.get(new ObjectRef("v1", "ConfigMap", release.namespace(), "kube-root-ca.crt"))
                    .map(authority -> Digest.of(cluster.server() + " "
                            + Tree.of(authority, "data", "ca.crt").string()))
                    .orElse("");
        } catch (ApiException e) {
            // Histories are still joined by the revisions that they share.
            return "";
        }
    }
}
