package io.jenkins.plugins.berth.engine.cluster.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Base64;

/** The one way by which a connection reads this machine's files, so that a restricted one reads none. */
public final class LocalFiles {
    private static final int LARGEST = 16 << 20;

    private final boolean restricted;

    public LocalFiles(ConnectionSettings connection) {
        restricted = connection.restricted();
    }

    void requireAllowed(String what) {
        if (restricted) {
            throw new BerthException("this connection may not read files or run programs, so it cannot use " + what
                    + "; put the token or the certificates in the credential itself");
        }
    }

    byte[] read(Path file, String what) {
        requireAllowed("a " + what + " file");
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(LARGEST + 1);
            if (content.length > LARGEST) {
                throw new BerthException(file + ": a " + what + " file may have at most 16 MiB");
            }
            return content;
        } catch (NoSuchFileException e) {
            throw new BerthException(file + ": the " + what + " file does not exist", e);
        } catch (IOException e) {
            throw new BerthException(file + ": cannot read the " + what + " file: " + e.getMessage(), e);
        }
    }

    /** A certificate or key that a kubeconfig holds under {@code KEY-data} or names under {@code KEY}; or empty. */
    public String pem(Kubeconfig.Entry entry, String key) {
        String data = entry.text(key + "-data");
        if (!data.isEmpty()) {
            try {
                return new String(Base64.getDecoder().decode(data.replaceAll("\\s", "")), UTF_8);
            } catch (IllegalArgumentException e) {
                throw new BerthException("the kubeconfig's " + key + "-data is not base64");
            }
        }
        String path = entry.text(key);
        return path.isEmpty() ? "" : new String(read(entry.folder().resolve(path), key), UTF_8);
    }
}
