package io.jenkins.plugins.berth.engine.release.history.board;

import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.history.Entry;
import io.jenkins.plugins.berth.engine.release.history.Row;
import io.jenkins.plugins.berth.engine.release.history.Status;
import io.jenkins.plugins.berth.engine.release.history.Timeline;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A release in a cell of the board.
 *
 * @param before the application's release in the nearest column to the left that has one deployed
 */
public record Running(Timeline release, @Nullable Timeline before, Standing standing) {
    /** How its images and chart stand to those of the release before it. */
    public enum Standing {
        /** There is nothing to compare. */
        NONE,
        SAME,
        BEHIND,
        /** It runs something newer that the one before never ran, such as a hotfix. */
        DIFFERENT
    }

    static Running of(Timeline release, @Nullable Timeline before) {
        Row here = release.current();
        if (before == null || here.status() != Status.DEPLOYED) {
            return new Running(release, null, Standing.NONE);
        }
        Entry own = here.entry();
        Entry other = before.current().entry();
        if (runTheSame(own, other)) {
            return new Running(release, before, Standing.SAME);
        }
        boolean behind = own.action() == Deployment.Action.ROLLBACK
                || other.time().isAfter(own.time())
                || before.entries().stream().anyMatch(earlier -> earlier.madeRevision() && runTheSame(own, earlier));
        return new Running(release, before, behind ? Standing.BEHIND : Standing.DIFFERENT);
    }

    /** An image that only one has, such as a sidecar of production, is no lag; nor is another registry. */
    private static boolean runTheSame(Entry one, Entry other) {
        String digest = one.details().chartDigest();
        String otherDigest = other.details().chartDigest();
        Map<String, List<String>> images = versionsOf(one);
        Map<String, List<String>> otherImages = versionsOf(other);
        return one.chart().equals(other.chart())
                && (digest.isEmpty() || otherDigest.isEmpty() || digest.equals(otherDigest))
                && (images.isEmpty()
                        || otherImages.isEmpty()
                        || !Collections.disjoint(images.keySet(), otherImages.keySet()))
                && images.entrySet().stream().allMatch(image -> otherImages
                        .getOrDefault(image.getKey(), image.getValue())
                        .equals(image.getValue()));
    }

    private static Map<String, List<String>> versionsOf(Entry entry) {
        return entry.details().shortImages().stream()
                .collect(Collectors.groupingBy(image -> image.replaceFirst("[:@].*", "")));
    }
}
