package io.jenkins.plugins.berth.engine.release;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of a list of releases.
 *
 * @param total how many match, on all pages
 * @param nextOffset where the next page starts, or null on the last one
 */
public record ReleasePage(List<Revision> releases, int total, @Nullable Integer nextOffset) implements Serializable {
    public ReleasePage {
        releases = List.copyOf(releases);
    }
}
