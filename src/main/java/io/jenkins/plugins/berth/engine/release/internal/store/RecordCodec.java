package io.jenkins.plugins.berth.engine.release.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.internal.MapEdits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Turns a revision into Helm's release Secret and back: JSON, gzipped, in base64, under the key {@code release}. */
final class RecordCodec {
    private static final String TYPE = "helm.sh/release.v1";
    private static final String NAME_PREFIX = "sh.helm.release.v1.";
    private static final Set<String> CHART_API_VERSIONS = Set.of("", "v1", "v2");
    private static final int MAX_JSON_BYTES = 64 * 1024 * 1024;
    private static final int BUFFER = 8192;

    private RecordCodec() {}

    static String secretName(ReleaseId release, int number) {
        return NAME_PREFIX + release.name() + ".v" + number;
    }

    static void checkFormat(RevisionHead head) {
        if (!head.secretName().startsWith(NAME_PREFIX)) {
            throw newerFormat(head, "its Secret is named " + head.secretName());
        }
    }

    static StoredRevision decode(RevisionHead head, Map<String, Object> secret) {
        Map<String, Object> json;
        try (InputStream in = open(head, secret)) {
            byte[] bytes = in.readNBytes(MAX_JSON_BYTES + 1);
            if (bytes.length > MAX_JSON_BYTES) {
                throw new IOException("it unpacks to more than 64 MiB");
            }
            json = parse(bytes, head);
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(head, e);
        }
        if (Tree.of(json, "version").number(0) != head.number()) {
            throw unreadable(head, new IOException("it does not hold that revision"));
        }
        RevisionDetails details = RevisionDetails.NONE;
        List<Object> files = new ArrayList<>();
        for (Tree file : Tree.of(json, "chart", "files").items()) {
            if (file.at("name").string().equals(RevisionDetails.FILE)) {
                details = details(head, file.at("data").string());
            } else {
                files.add(file.value());
            }
        }
        String chartApi = Tree.of(json, "chart", "metadata", "apiVersion").string();
        if (!CHART_API_VERSIONS.contains(chartApi)) {
            throw newerFormat(head, "its chart has API version " + chartApi);
        }
        if (details.format() > RevisionDetails.FORMAT) {
            throw newerFormat(head, "a later Berth wrote it in format " + details.format());
        }
        return HookProgress.mergedInto(new StoredRevision(
                head.release(),
                shell(secret),
                MapEdits.with(json, files.isEmpty() ? null : files, "chart", "files"),
                details));
    }

    private static Map<String, Object> parse(byte[] record, RevisionHead head) throws IOException {
        try {
            return Json.readMap(new String(record, UTF_8), "Secret " + head.secretName());
        } catch (BerthException e) {
            // Its message may quote the record, which holds secrets.
            throw new IOException("it is not JSON");
        }
    }

    /** The Secret without its record, and without what the server maintains. */
    static Map<String, Object> shell(Map<String, Object> secret) {
        Map<String, Object> metadata =
                MapEdits.without(Tree.of(secret, "metadata").map(), "managedFields");
        Map<String, Object> data = MapEdits.without(Tree.of(secret, "data").map(), "release");
        return MapEdits.with(MapEdits.with(secret, metadata, "metadata"), data, "data");
    }

    /** The record's JSON. Malformed base64 throws an {@link IllegalArgumentException}. */
    static InputStream open(RevisionHead head, Map<String, Object> secret) throws IOException {
        checkFormat(head);
        String type = Tree.of(secret, "type").string();
        if (!type.equals(TYPE)) {
            throw newerFormat(head, "its Secret has the type " + type);
        }
        Base64.Decoder base64 = Base64.getDecoder();
        byte[] bytes =
                base64.decode(base64.decode(Tree.of(secret, "data", "release").string()));
        InputStream in = new ByteArrayInputStream(bytes);
        // Helm also reads records that were never compressed.
        return bytes.length > 0 && bytes[0] == '{' ? in : new GZIPInputStream(in, BUFFER);
    }

    static RevisionDetails details(RevisionHead head, String base64) {
        try {
            String text = new String(Base64.getDecoder().decode(base64), UTF_8);
            return RevisionDetails.read(
                    Json.readMap(text, "Secret " + head.secretName() + ", " + RevisionDetails.FILE), head.number());
        } catch (IllegalArgumentException e) {
            throw unreadable(head, e);
        }
    }

    static Map<String, Object> encode(StoredRevision revision) {
        Map<String, String> labels = revision.labels();
        labels.put("name", revision.release().name());
        labels.put("owner", "helm");
        labels.put("status", revision.status().toString());
        labels.put("version", String.valueOf(revision.number()));
        Map<String, Object> metadata =
                MapEdits.with(Tree.of(revision.secret(), "metadata").map(), labels, "labels");
        metadata.put("name", secretName(revision.release(), revision.number()));
        metadata.put("namespace", revision.release().namespace());
        String record = Base64.getEncoder().encodeToString(pack(revision));
        Map<String, Object> secret = MapEdits.with(revision.secret(), record, "data", "release");
        secret.putAll(Map.of("apiVersion", "v1", "kind", "Secret", "type", TYPE, "metadata", metadata));
        return secret;
    }

    /** The bytes that count towards the Secret's size limit. */
    static byte[] pack(StoredRevision revision) {
        List<Object> files =
                new ArrayList<>(Tree.of(revision.json(), "chart", "files").list());
        if (!revision.details().equals(RevisionDetails.NONE)) {
            byte[] details =
                    Json.write(revision.details().toMap(revision.number())).getBytes(UTF_8);
            // The name first, as in Helm's own entries, so that a reader can pass over the data of other files.
            files.add(MapEdits.with(Map.of("name", RevisionDetails.FILE), details, "data"));
        }
        Map<String, Object> json = MapEdits.with(revision.json(), files.isEmpty() ? null : files, "chart", "files");
        byte[] plain = Json.write(json, Json.Option.INSERTION_ORDER).getBytes(UTF_8);
        byte[] packed = Base64.getEncoder().encode(gzip(plain, Deflater.BEST_SPEED));
        // A record is rewritten at every step, so the slow level that Helm always uses is kept for when size matters.
        return packed.length <= RecordLimit.BYTES / 2
                ? packed
                : Base64.getEncoder().encode(gzip(plain, Deflater.BEST_COMPRESSION));
    }

    static byte[] gzip(byte[] plain, int level) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new LevelledGzip(packed, level)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    static BerthException unreadable(RevisionHead head, Exception cause) {
        return new BerthException(Failure.of(
                        Failure.Reason.UNREADABLE_RECORD,
                        "the record of revision " + head.number() + " of release " + head.release()
                                + " cannot be read (Secret " + head.secretName() + "): "
                                + Objects.requireNonNullElse(cause.getMessage(), "it is cut short"))
                .concerning(RevisionStore.secretOf(head))
                .remediedBy(Remedy.of(
                        "delete that Secret to go on from the revision before it, or uninstall the release")));
    }

    private static BerthException newerFormat(RevisionHead head, String evidence) {
        return new BerthException("revision " + head.number() + " of release " + head.release()
                + " is stored in a newer format than this Berth knows (" + evidence + "); upgrade Berth");
    }

    private static final class LevelledGzip extends GZIPOutputStream {
        LevelledGzip(OutputStream out, int level) throws IOException {
            super(out, BUFFER);
            def.setLevel(level);
        }
    }
}
