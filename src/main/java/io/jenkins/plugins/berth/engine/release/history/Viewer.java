package io.jenkins.plugins.berth.engine.release.history;

import io.jenkins.plugins.berth.engine.release.Provenance;
import java.util.Optional;

/** What the person who asks for a page may know of other jobs. */
public interface Viewer {
    /** The address of the build that made a revision, if it is one of this Jenkins that the viewer may see. */
    Optional<String> addressOfBuild(Provenance provenance);
}
