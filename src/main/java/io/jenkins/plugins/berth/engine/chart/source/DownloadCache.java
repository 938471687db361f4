package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.UserEnvironment;
import io.jenkins.plugins.berth.engine.chart.web.Web;
import io.jenkins.plugins.berth.engine.chart.web.WebResponse;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Archives by their digest, and repository indexes by their URL. Many processes may share it: files appear whole, and
 * a cache that is damaged or cannot be written only costs a download.
 */
final class DownloadCache {
    private static final Pattern DIGEST = Pattern.compile("sha256:[0-9a-f]{64}");

    private final Optional<Path> folder;

    DownloadCache(Map<String, String> environment) {
        folder = new UserEnvironment(environment).cache().map(cache -> cache.resolve("charts"));
    }

    static boolean isDigest(String text) {
        return DIGEST.matcher(text).matches();
    }

    static String digest(byte[] content) {
        try {
            return "sha256:"
                    + HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(content));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Refuses content that is not what its digest promised. */
    static byte[] verified(byte[] content, String digest, String name) {
        String actual = digest(content);
        if (!actual.equals(digest)) {
            throw new BerthException(name + " is damaged or was replaced: its digest is " + actual + ", not " + digest);
        }
        return content;
    }

    byte[] archive(String digest, String name, Supplier<byte[]> download) {
        if (!isDigest(digest)) {
            throw new BerthException(name + " has a digest that is not SHA-256");
        }
        String file = digest.replace(':', '-') + ".tgz";
        return read(file)
                .filter(content -> digest(content).equals(digest))
                .orElseGet(() -> write(file, verified(download.get(), digest, name)));
    }

    /** Always asks the server, so the index is never stale and a login is never skipped; an unchanged one is not sent. */
    String index(URI url, Map<String, String> headers, Web web) {
        String file = digest(url.toString().getBytes(UTF_8)).replace(':', '-') + ".index";
        // The lines of the file: the index's digest, its ETag, then the index.
        Optional<String[]> kept = read(file)
                .map(content -> new String(content, UTF_8).split("\n", 3))
                .filter(parts -> parts.length == 3 && parts[0].equals(digest(parts[2].getBytes(UTF_8))));
        Map<String, String> conditional = new HashMap<>(headers);
        kept.ifPresent(parts -> conditional.put("If-None-Match", parts[1]));
        WebResponse response = web.get(url, conditional);
        if (kept.isPresent() && response.status() == 304) {
            return kept.get()[2];
        }
        String index = response.text();
        if (!response.header("ETag").isEmpty()) {
            write(
                    file,
                    String.join("\n", digest(response.body()), response.header("ETag"), index)
                            .getBytes(UTF_8));
        }
        return index;
    }

    private Optional<byte[]> read(String file) {
        try {
            return folder.isEmpty()
                    ? Optional.empty()
                    : Optional.of(Files.readAllBytes(folder.get().resolve(file)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private byte[] write(String file, byte[] content) {
        if (folder.isEmpty()) {
            return content;
        }
        try {
            Path draft = Files.createTempFile(Files.createDirectories(folder.get()), "download", ".part");
            try {
                Files.move(Files.write(draft, content), folder.get().resolve(file), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            return content;
        } catch (IOException e) {
            return content;
        }
    }
}
