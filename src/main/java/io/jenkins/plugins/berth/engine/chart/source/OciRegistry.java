package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.chart.web.WebResponse;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.engine.semver.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One chart's repository in an OCI registry. Tags spell a version's {@code +} as {@code _}. */
final class OciRegistry {
    private static final String MANIFEST = "application/vnd.oci.image.manifest.v1+json";
    private static final Set<String> CHART_LAYERS =
            Set.of("application/vnd.cncf.helm.chart.content.v1.tar+gzip", "application/tar+gzip");
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]+)>\\s*;\\s*rel=\"?next");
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

    Chart chart(String range) {
        String tag = tag(range).replace('+', '_');
        String name = reference + (tag.isEmpty() ? "" : ":" + tag);
        byte[] manifest = reference.digest().isEmpty() ? manifest(tag, name).body() : pinnedManifest(tag, name);
        for (Tree layer : Tree.of(Json.readMap(Utf8.decode(manifest, name), name), "layers")
                .items()) {
            if (CHART_LAYERS.contains(layer.at("mediaType").string())) {
                String digest = layer.at("digest").string();
                return Chart.fromArchive(name, cache.archive(digest, name, () -> {
                    events.progress("Downloading " + name);
                    return session.get("blobs/" + digest, "*/*").body();
                }));
            }
        }
        throw new BerthException(name + " is not a Helm chart: it has no chart layer");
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
            WebResponse tagged = session.get("manifests/" + tag, MANIFEST);
            if (tagged.status() != 404) {
                DownloadCache.verified(tagged.body(), reference.digest(), name);
            }
        }
        return manifest;
    }

    private WebResponse manifest(String tagOrDigest, String name) {
        return found(session.get("manifests/" + tagOrDigest, MANIFEST), name);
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
