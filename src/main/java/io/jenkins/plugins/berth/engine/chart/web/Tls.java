package io.jenkins.plugins.berth.engine.chart.web;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How to trust an HTTPS server, and the certificate to show it. The files are PEM. */
public record Tls(@Nullable Path authority, @Nullable Path certificate, @Nullable Path key, boolean skipsVerification) {
    /** Java's trusted authorities, and no client certificate. */
    public static final Tls DEFAULT = new Tls(null, null, null, false);
}
