package io.jenkins.plugins.berth.engine.chart;

import java.io.Serializable;

/**
 * Where a chart was found. What is not known is empty.
 *
 * @param source a path as it was given, an archive's URL or {@code oci://host/name:tag}, without any credentials
 * @param ociDigest the digest of the manifest in the registry
 */
public record ChartOrigin(String source, String ociDigest) implements Serializable {
    public static final ChartOrigin UNKNOWN = new ChartOrigin("", "");
}
