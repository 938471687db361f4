package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.UserEnvironment;
import io.jenkins.plugins.berth.engine.chart.pack.internal.Sha256;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import io.jenkins.plugins.berth.engine.chart.web.Web;
import io.jenkins.plugins.berth.engine.chart.web.WebResponse;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Archives by their digest, and repository indexes by their URL. Many processes may share it: files appear whole, and
 * a cache that is damaged or cannot be written only costs a download. Beyond its limit, what was used longest ago goes.
 */
final class DownloadCache {
    private static final Pattern DIGEST = Pattern.compile("sha256:[0-9a-f]{64}");

    private static final String LIMIT_VARIABLE = "BERTH_CACHE_LIMIT_MIB";
    private static final String USUAL_LIMIT_MIB = "1024";

    private final Optional<Path> folder;
    private final long limit;

    DownloadCache(Map<String, String> environment) {
        folder = new UserEnvironment(environment).cache().map(cache -> cache.resolve("charts"));
        String mebibytes = new UserEnvironment(environment)
                .variable(LIMIT_VARIABLE)
                .orElse(USUAL_LIMIT_MIB)
                .strip();
        if (!mebibytes.matches("\\d{1,9}")) {
            throw new BerthException(LIMIT_VARIABLE + " must be a number of mebibytes, not \"" + mebibytes + "\"");
        }
        limit = Long.parseLong(mebibytes) << 20;
    }

    static boolean isDigest(String text) {
        return DIGEST.matcher(text).matches();
    }

    /** Refuses content that is not what its digest promised. */
    static byte[] verified(byte[] content, String digest, String name) {
        String actual = Sha256.of(content);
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
                .filter(content -> Sha256.of(content).equals(digest))
                .orElseGet(() -> write(file, verified(download.get(), digest, name)));
    }

    /** Always asks the server, so the index is never stale and a login is never skipped; an unchanged one is not sent. */
    String index(URI url, Map<String, String> headers, Web web) {
        String file = Sha256.of(url.toString().getBytes(UTF_8)).replace(':', '-') + ".index";
        // The lines of the file: the index's digest, its ETag, then the index.
        Optional<String[]> kept = read(file)
                .map(content -> new String(content, UTF_8).split("\n", 3))
                .filter(parts -> parts.length == 3 && parts[0].equals(Sha256.of(parts[2].getBytes(UTF_8))));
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
                    String.join("\n", Sha256.of(response.body()), response.header("ETag"), index)
                            .getBytes(UTF_8));
        }
        return index;
    }

    private Optional<byte[]> read(String file) {
        Optional<File> kept = folder.map(cache -> cache.resolve(file).toFile());
        try {
            kept.ifPresent(DownloadCache::markUsed);
            return kept.flatMap(used -> WholeFiles.readIfPresent(used.toPath()));
        } catch (BerthException e) {
            return Optional.empty();
        }
    }

    /** Returns false for a cache that cannot be written, which is read all the same. */
    private static boolean markUsed(File file) {
        return file.setLastModified(System.currentTimeMillis());
    }

    private byte[] write(String file, byte[] content) {
        try {
            folder.ifPresent(cache -> {
                if (content.length <= limit) {
                    WholeFiles.write(cache.resolve(file), content);
                }
                trim(cache);
            });
            return content;
        } catch (BerthException e) {
            return content;
        }
    }

    private void trim(Path cache) {
        record Kept(Path file, long size, long used) {}
        List<Kept> latestFirst = WholeFiles.list(cache).stream()
                .map(file ->
                        new Kept(file, file.toFile().length(), file.toFile().lastModified()))
                .sorted(Comparator.comparingLong(Kept::used).reversed())
                .toList();
        long total = 0;
        for (Kept kept : latestFirst) {
            total += kept.size();
            if (total > limit) {
                WholeFiles.delete(kept.file());
            }
        }
    }
}
