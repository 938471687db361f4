package io.jenkins.plugins.berth.jenkins.release;

import hudson.Util;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterStep;
import org.jspecify.annotations.Nullable;

/** A step about one release. */
public abstract class ReleaseStep extends ClusterStep {
    private static final long serialVersionUID = 1L;

    private final String name;

    ReleaseStep(@Nullable String name) {
        this.name = Util.fixNull(name).strip();
    }

    public String getName() {
        return name;
    }
}
