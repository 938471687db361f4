package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.ChartOrigin;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.internal.Sha256;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.chart.web.WebResponse;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.engine.semver.Version;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One chart's repository in an OCI registry. Tags spell a version's {@code +} as {@code _}. */
final class OciRegistry {
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]+)>\\s*;\\s*rel=\"?next");
    private static final String BYTES = "application/octet-stream";
    private static final int MAX_TAG_PAGES = 1000;

    private final OciReference reference;
    private final RegistrySession session;
    private final DownloadCache cache;
    private final Events events;

    OciRegistry(OciReference reference, RegistrySession session, DownloadCache cache, Events events) {
        this.reference = reference;
        this.session = session;
        this.cache = cache;
        this.events = events;
    }

    Download chart(String range) {
        String tag = tag(range).replace('+', '_');
        if (!reference.digest().isEmpty()) {
            return download(pinnedManifest(tag, name(tag)), tag);
        }
        return tagged(tag).orElseGet(() -> nearMiss(tag));
    }

    Optional<Download> tagged(String tag) {
        WebResponse response = session.get("manifests/" + tag, OciManifest.TYPE);
        return response.status() == 404 ? Optional.empty() : Optional.of(download(response.body(), tag));
    }

    /** Returns the digest of the manifest. The tag moves last, so an upload that breaks off publishes nothing. */
    String upload(ChartPackage archive, String tag) {
        byte[] manifest = OciManifest.of(archive, blob -> {
            WebResponse started = session.upload("POST", "blobs/uploads/", BYTES, new byte[0]);
            URI place = Urls.resolve(started.url(), started.header("Location"));
            session.upload(
                    "PUT",
                    place + (place.getRawQuery() == null ? "?" : "&") + "digest=" + Sha256.of(blob),
                    BYTES,
                    blob);
        });
        session.upload("PUT", "manifests/" + tag, OciManifest.TYPE, manifest);
        return Sha256.of(manifest);
    }

    /** The version 1.5.0 also means 1.5.0+b7, as it does in an index. A tag or a build that is named means only itself. */
    private Download nearMiss(String tag) {
        String absent = "there is no chart at " + name(tag);
        List<String> versions;
        try {
            versions = versions();
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            throw new BerthException(absent, e);
        }
        List<String> near = versions.stream()
                .filter(version -> Version.tryParse(tag).isPresent() && Versions.allows(tag, version))
                .toList();
        if (reference.tag().isEmpty() && near.size() == 1) {
            String found = near.get(0).replace('+', '_');
            return download(manifest(found, name(found)).body(), found);
        }
        throw new BerthException(absent
                + (near.isEmpty() ? Versions.newest(versions) : "; did you mean " + String.join(" or ", near) + "?"));
    }

    private Download download(byte[] manifest, String tag) {
        String name = name(tag);
        Tree parts = Tree.of(Json.readMap(Utf8.decode(manifest, name), name));
        String digest = OciManifest.layer(parts, OciManifest.CHART, OciManifest.LEGACY_CHART)
                .orElseThrow(() -> new BerthException(name + " is not a Helm chart: it has no chart layer"));
        byte[] archive = cache.archive(digest, name, () -> {
            events.progress("Downloading " + name);
            return blob(digest);
        });
        return new Download(
                ChartPackage.fromArchive(name, archive),
                new ChartOrigin(name, Sha256.of(manifest)),
                () -> OciManifest.layer(parts, OciManifest.PROVENANCE)
                        .filter(DownloadCache::isDigest)
                        .map(layer -> Utf8.decode(DownloadCache.verified(blob(layer), layer, name), name)));
    }

    private byte[] blob(String digest) {
        return session.get("blobs/" + digest, "*/*").body();
    }

    private String name(String tag) {
        return reference + (tag.isEmpty() ? "" : ":" + tag);
    }

    /** Empty if a digest alone says which chart is meant. */
    private String tag(String range) {
        if (!reference.tag().isEmpty()) {
            if (!Versions.allows(range, reference.tag().replace('_', '+'))) {
                throw new BerthException(reference + ":" + reference.tag() + " contradicts the version " + range);
            }
            return reference.tag();
        }
        if (Version.tryParse(range).isPresent()
                || (range.isEmpty() && !reference.digest().isEmpty())) {
            return range;
        }
        return Versions.choose(versions(), range, reference.toString());
    }

    private byte[] pinnedManifest(String tag, String name) {
        String pinned = reference + "@" + reference.digest();
        byte[] manifest =
                DownloadCache.verified(manifest(reference.digest(), pinned).body(), reference.digest(), pinned);
        if (!tag.isEmpty()) {
            WebResponse tagged = session.get("manifests/" + tag, OciManifest.TYPE);
            if (tagged.status() != 404) {
                DownloadCache.verified(tagged.body(), reference.digest(), name);
            }
        }
        return manifest;
    }

    private WebResponse manifest(String tagOrDigest, String name) {
        return found(session.get("manifests/" + tagOrDigest, OciManifest.TYPE), name);
    }

    private List<String> versions() {
        List<String> versions = new ArrayList<>();
        String page = "tags/list";
        for (int pages = 0; pages < MAX_TAG_PAGES; pages++) {
            WebResponse response = found(session.get(page, "application/json"), reference.toString());
            for (String tag : Tree.of(Json.readMap(response.text(), Urls.shown(response.url())), "tags")
                    .strings()) {
                // A tag such as 1.2 or 20240101 is no chart version, although it would parse as one.
                if (tag.matches("\\d+\\.\\d+\\.\\d+([-_].*)?")) {
                    versions.add(tag.replace('_', '+'));
                }
            }
            Matcher next = NEXT_PAGE.matcher(response.header("Link"));
            if (!next.find()) {
                return versions;
            }
            page = Urls.resolve(response.url(), next.group(1)).toString();
        }
        throw new BerthException(reference + " has more than the limit of " + MAX_TAG_PAGES + " pages of tags");
    }

    private static WebResponse found(WebResponse response, String name) {
        if (response.status() == 404) {
            throw new BerthException("there is no chart at " + name);
        }
        return response;
    }
}
