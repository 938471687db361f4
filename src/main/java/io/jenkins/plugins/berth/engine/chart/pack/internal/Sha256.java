package io.jenkins.plugins.berth.engine.chart.pack.internal;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Digests as registries, indexes and provenance files spell them. */
public final class Sha256 {
    public static final String PREFIX = "sha256:";

    private Sha256() {}

    public static String of(byte[] content) {
        try {
            return PREFIX
                    + HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(content));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String hex(String digest) {
        return digest.substring(PREFIX.length());
    }
}
