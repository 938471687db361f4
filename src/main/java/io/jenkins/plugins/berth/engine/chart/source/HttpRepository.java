package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.repository.RepositoryIndex;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.chart.web.Web;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A chart repository: an index.yaml that lists archives. */
final class HttpRepository {
    private static final String INDEX = "index.yaml";

    private final URI url;
    private final Access access;
    private final Web web;
    private final DownloadCache cache;
    private final Events events;
    private @Nullable RepositoryIndex index;

    HttpRepository(URI url, Access access, Web web, DownloadCache cache, Events events) {
        this.url = url;
        this.access = access;
        this.web = web;
        this.cache = cache;
        this.events = events;
    }

    /** An index may point into an OCI registry; {@code registries} then loads that address at that version. */
    Download chart(String name, String range, BiFunction<String, String, Download> registries) {
        Map<String, Tree> versions = new LinkedHashMap<>();
        for (Tree entry : index().versions(name)) {
            if (!entry.at("urls").list().isEmpty()) {
                versions.putIfAbsent(entry.at("version").text(), entry);
            }
        }
        if (versions.isEmpty()) {
            throw new BerthException("the repository " + Urls.shown(url) + " has no chart \"" + name + "\"");
        }
        String version = Versions.choose(versions.keySet(), range, name + " in " + Urls.shown(url));
        Tree entry = Objects.requireNonNull(versions.get(version));
        String target = entry.at("urls").strings().get(0);
        if (OciReference.isOci(target)) {
            return registries.apply(target, version);
        }
        URI archive = link(target);
        Access allowed = Urls.sameOrigin(url, archive) ? access : access.forOtherHost();
        Supplier<byte[]> download = () -> {
            events.progress("Downloading " + name + " " + version + " from " + Urls.shown(url));
            return web.get(archive, allowed.authorization()).body();
        };
        String digest =
                "sha256:" + entry.at("digest").string().toLowerCase(Locale.ROOT).replace("sha256:", "");
        String shown = Urls.shown(archive);
        byte[] content = DownloadCache.isDigest(digest) ? cache.archive(digest, shown, download) : download.get();
        return Download.at(archive, content, beside -> web.get(beside, allowed.authorization()));
    }

    String indexText() {
        return cache.index(link(INDEX), access.authorization(), web);
    }

    RepositoryIndex parse(String indexText) {
        return RepositoryIndex.parse(indexText, Urls.shown(link(INDEX)));
    }

    private RepositoryIndex index() {
        if (index == null) {
            index = parse(indexText());
        }
        return index;
    }

    /** A relative link lies below the repository and keeps its query, which may be a signature. */
    private URI link(String target) {
        URI base = Urls.parse(url.getScheme() + "://" + url.getRawAuthority()
                + url.getRawPath().replaceFirst("/*$", "/"));
        URI link = Urls.resolve(base, target);
        boolean inheritsQuery = url.getRawQuery() != null
                && link.getRawQuery() == null
                && Urls.sameOrigin(url, link)
                && !Urls.isHttp(target);
        return inheritsQuery ? Urls.parse(link + "?" + url.getRawQuery()) : link;
    }
}
