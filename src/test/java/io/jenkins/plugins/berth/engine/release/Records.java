package io.jenkins.plugins.berth.engine.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Patch;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/** Reads and writes release Secrets without the code under test. */
final class Records {
    private Records() {}

    static ObjectRef ref(Site site, int revision) {
        return new ObjectRef("v1", "Secret", site.namespace, "sh.helm.release.v1.shop.v" + revision);
    }

    static Map<String, Object> read(Site site, int revision) {
        String data = Tree.of(Site.CLUSTER.get(ref(site, revision)).orElseThrow(), "data", "release")
                .string();
        byte[] packed = Base64.getDecoder().decode(Base64.getDecoder().decode(data));
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return Json.readMap(new String(in.readAllBytes(), UTF_8), "record");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Uncompressed, which Helm reads as well. */
    static void overwrite(Site site, int revision, Map<String, Object> record) {
        Site.CLUSTER.patch(
                ref(site, revision), Patch.merge(Map.of("stringData", Map.of("release", base64(Json.write(record))))));
    }

    static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
