package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.Provenance;
import java.util.List;
import java.util.Optional;

/** What the person who asks for a page may know of other jobs. */
public interface Viewer {
    /** The address of the build that made a revision, if it is one of this Jenkins that the viewer may see. */
    Optional<String> addressOfBuild(Provenance provenance);

    /** Whether a build or a page of this Jenkins made the revision. */
    default boolean isOfThisJenkins(Provenance provenance) {
        return false;
    }

    /** All the jobs that the viewer may read. */
    default List<JobView> jobs() {
        return List.of();
    }

    /** The environment that an administrator has given the cluster, or empty. */
    default String environmentOf(ClusterRef cluster) {
        return "";
    }
}
