package io.jenkins.plugins.berth.engine.release.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256 of texts, in hexadecimal. */
public final class Digest {
    private final MessageDigest sha256;

    public Digest() {
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    public static String of(String text) {
        return new Digest().add(text).hex();
    }

    /** The length goes in too, so that moving a boundary between parts changes the digest. */
    public Digest add(String text) {
        sha256.update((text.length() + ":" + text).getBytes(UTF_8));
        return this;
    }

    public Digest add(byte[] bytes) {
        sha256.update((bytes.length + ":").getBytes(UTF_8));
        sha256.update(bytes);
        return this;
    }

    public String hex() {
        return HexFormat.of().formatHex(sha256.digest());
    }
}
