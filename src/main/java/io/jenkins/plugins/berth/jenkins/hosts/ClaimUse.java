package io.jenkins.plugins.berth.jenkins.hosts;

import hudson.FilePath;
import hudson.model.Job;
import hudson.model.Node;
import hudson.model.Run;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import java.util.ArrayList;
import java.util.List;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;

/** What the controller remembers of one claim of a build, wherever that is kept. It holds no secret. */
final class ClaimUse {
    /** Names the step and its batch. */
    final String key;

    /** Made of the job's name at the time, and kept when the job is renamed. */
    final String holderId;

    final int number;
    final String node;
    final String folder;
    volatile String job;

    volatile String pool = "";
    volatile String pattern = "";

    /** Kept only by the latest use of a job's pattern. */
    volatile ArrayList<String> candidates = new ArrayList<>();

    volatile ArrayList<String> hosts = new ArrayList<>();

    /** Null on the controller. */
    volatile @Nullable ClusterChoice cluster;

    volatile String namespace = "";

    /** As {@link ClaimHandle#place} names it. */
    volatile String place = "";

    volatile long since = System.currentTimeMillis();
    volatile long until;
    volatile boolean filesLeft;
    volatile boolean leaseLeft;

    ClaimUse(String key, String holderId, Run<?, ?> build, String node, String folder) {
        this.key = key;
        this.holderId = holderId;
        this.job = build.getParent().getFullName();
        this.number = build.getNumber();
        this.node = node;
        this.folder = folder;
    }

    boolean isOpen() {
        return until == 0;
    }

    boolean isUntidy() {
        return filesLeft || leaseLeft;
    }

    boolean asksLike(ClaimUse other) {
        return List.of(job, place, pool, pattern).equals(List.of(other.job, other.place, other.pool, other.pattern));
    }

    @Nullable
    Job<?, ?> findJob() {
        try (ACLContext ignored = ACL.as2(ACL.SYSTEM2)) {
            return Jenkins.get().getItemByFullName(job, Job.class);
        }
    }

    @Nullable
    Run<?, ?> findBuild() {
        Job<?, ?> found = findJob();
        return found == null ? null : found.getBuildByNumber(number);
    }

    /** Null while the agent is offline. */
    @Nullable
    FilePath findFolder() {
        Node agent = node.isEmpty() ? Jenkins.get() : Jenkins.get().getNode(node);
        return agent == null ? null : agent.createPath(folder);
    }
}
