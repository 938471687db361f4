package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.chart.ChartOrigin;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a revision is made of. All of it is empty for a revision that Helm or an earlier Berth made. Immutable. */
public final class RevisionContents implements Serializable {
    public static final RevisionContents UNKNOWN =
            new RevisionContents(ChartOrigin.UNKNOWN, "", List.of(), "", Tests.NOT_RUN);

    private static final long serialVersionUID = 1L;

    /** How the last run of the chart's tests by Berth ended. A run of only some of them can fail, but not pass. */
    public enum Tests {
        NOT_RUN,
        PASSED,
        FAILED
    }

    private final String chartSource;
    private final String ociDigest;
    private final String contentDigest;
    private final String[] images;
    private final String promotedFrom;
    private final Tests tests;

    private RevisionContents(
            ChartOrigin origin, String contentDigest, List<String> images, String promotedFrom, Tests tests) {
        this.chartSource = origin.source();
        this.ociDigest = origin.ociDigest();
        this.contentDigest = contentDigest;
        this.images = images.toArray(new String[0]);
        this.promotedFrom = promotedFrom;
        this.tests = tests;
    }

    /** A path as it was given, an archive's URL, or {@code oci://host/name:tag}. */
    public String chartSource() {
        return chartSource;
    }

    /** What loads the chart again from a server, from a registry by its digest. Empty for a local chart. */
    public String chartReference() {
        if (!ociDigest.isEmpty()) {
            // Without the tag, which may have moved since.
            return chartSource.replaceFirst(":[^:/]*$", "") + "@" + ociDigest;
        }
        return Urls.isHttp(chartSource) ? chartSource : "";
    }

    /** The digest of the chart's manifest in its registry. */
    public String ociDigest() {
        return ociDigest;
    }

    /** A digest of the chart's files, the same for a folder and for its package. */
    public String contentDigest() {
        return contentDigest;
    }

    /** Those of the containers in its objects and hooks, but not in its tests. What depends on a secret is masked. */
    public List<String> images() {
        return List.of(images);
    }

    /** The revision of another release that this one is a promotion of. */
    public String promotedFrom() {
        return promotedFrom;
    }

    public Tests tests() {
        return tests;
    }

    public RevisionContents withChart(ChartOrigin origin, String digestOfContent) {
        return new RevisionContents(origin, digestOfContent, images(), promotedFrom, tests);
    }

    public RevisionContents withImages(List<String> changed) {
        return new RevisionContents(origin(), contentDigest, changed, promotedFrom, tests);
    }

    public RevisionContents withPromotedFrom(String source) {
        return new RevisionContents(origin(), contentDigest, images(), source, tests);
    }

    public RevisionContents withTests(Tests outcome) {
        return new RevisionContents(origin(), contentDigest, images(), promotedFrom, outcome);
    }

    /** Plain data, with a key for each part, and {@code tests} as {@code passed}, {@code failed} or empty. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("chartSource", chartSource);
        map.put("ociDigest", ociDigest);
        map.put("contentDigest", contentDigest);
        map.put("images", new ArrayList<>(images()));
        map.put("promotedFrom", promotedFrom);
        map.put("tests", tests == Tests.NOT_RUN ? "" : tests.name().toLowerCase(Locale.ROOT));
        return map;
    }

    private ChartOrigin origin() {
        return new ChartOrigin(chartSource, ociDigest);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RevisionContents contents && toMap().equals(contents.toMap());
    }

    @Override
    public int hashCode() {
        return toMap().hashCode();
    }

    @Override
    public String toString() {
        return toMap().toString();
    }
}
