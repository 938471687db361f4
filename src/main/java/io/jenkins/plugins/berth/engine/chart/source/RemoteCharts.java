package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Dependency;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.Keyring;
import io.jenkins.plugins.berth.engine.chart.pack.Signer;
import io.jenkins.plugins.berth.engine.chart.pack.internal.Sha256;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.engine.chart.web.Tls;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.chart.web.Web;
import io.jenkins.plugins.berth.engine.chart.web.WebResponse;
import io.jenkins.plugins.berth.engine.program.ProgramRunner;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The downloads of one request. It decides which server a reference means, and which credentials that server gets. */
final class RemoteCharts {
    /** After an archive's URL, this and the hexadecimal digits demand that digest. */
    static final String PIN = "#sha256=";

    private final ChartRequest request;
    private final Path folder;
    private final Map<String, String> environment;
    private final ProgramRunner programs;
    private final Events events;
    private final HelmSettings settings;
    private final DownloadCache cache;
    private final Optional<Keyring> keyring;
    private final Map<Tls, Web> clients = new HashMap<>();
    private final Map<String, HttpRepository> repositories = new HashMap<>();

    /** The server that the request's credentials were given for. A local chart has none. */
    private @Nullable URI home;

    RemoteCharts(
            ChartRequest request, Path folder, Map<String, String> environment, ProgramRunner programs, Events events) {
        this.programs = programs;
        this.request = request;
        this.folder = folder;
        this.environment = environment;
        this.events = events;
        this.settings = new HelmSettings(request, folder, environment);
        this.cache = new DownloadCache(environment);
        this.keyring = request.keyring(folder, environment);
    }

    /** The chart that the request names. */
    Download requested() {
        return verified(find());
    }

    boolean verifies() {
        return keyring.isPresent();
    }

    /** Checks the signature, if the request asks for that. */
    Optional<Signer> verify(Supplier<ChartPackage> archive) {
        return keyring.map(keys -> {
            ChartPackage signed = archive.get();
            Signer signer = signed.verify(keys);
            events.progress(signed.fileName() + " is signed by " + signer);
            return signer;
        });
    }

    private Download verified(Download download) {
        verify(download::withProvenance);
        return download;
    }

    /** The chart that the request names, not yet verified. */
    Download find() {
        String reference = request.reference();
        if (!request.repository().isEmpty()) {
            return fromHome(request.repository(), reference);
        }
        if (OciReference.isOci(reference)) {
            home = OciReference.parse(reference).registry(request.access());
            return fromRegistry(reference, request.version());
        }
        if (Urls.isHttp(reference)) {
            String[] pinned = reference.split(PIN, 2);
            URI url = Urls.parse(pinned[0]);
            home = url;
            Access access = accessTo(url);
            Function<URI, WebResponse> get = each -> web(access).get(each, access.authorization());
            byte[] content = get.apply(url).body();
            if (pinned.length == 2) {
                DownloadCache.verified(content, Sha256.PREFIX + pinned[1], Urls.shown(url));
            }
            return Download.at(url, content, get);
        }
        String[] parts = reference.split("/", -1);
        if (parts.length != 2 || parts[0].isEmpty() || parts[0].startsWith(".") || reference.endsWith(".tgz")) {
            throw new BerthException("there is no chart at " + Urls.shown(reference));
        }
        HelmSettings.Repository named = settings.named(parts[0])
                .orElseThrow(() ->
                        new BerthException("there is no chart at " + reference + ", and " + settings.lacks(parts[0])));
        home = Urls.parse(named.url());
        return repository(named).chart(parts[1], request.version(), this::fromRegistry);
    }

    /** A chart from a repository's URL, or from one that {@code @name} or {@code alias:name} means. */
    Download dependency(String repository, String name, String version) {
        return verified(from(repository, name, version));
    }

    /** The URL that {@code @name} or {@code alias:name} means; any other repository as it is. */
    String urlOf(String repository) {
        return aliased(repository).map(HelmSettings.Repository::url).orElse(repository);
    }

    /** Lets the request's credentials go to the only registry of these dependencies, or else to their only repository. */
    void trustSoleServerOf(List<Dependency> dependencies) {
        List<URI> registries = new ArrayList<>();
        List<URI> others = new ArrayList<>();
        for (Dependency dependency : dependencies) {
            if (OciReference.isOci(dependency.repository())) {
                registries.add(OciReference.parse(within(dependency.repository(), dependency.name()))
                        .registry(request.access()));
            } else if (Urls.isHttp(dependency.repository())) {
                others.add(Urls.parse(dependency.repository()));
            }
        }
        List<URI> servers = registries.isEmpty() ? others : registries;
        if (servers.stream().allMatch(server -> Urls.sameOrigin(server, servers.get(0)))) {
            home = servers.isEmpty() ? null : servers.get(0);
        } else if (request.access().credentials() != null && !request.access().passCredentials()) {
            events.warning(
                    "the dependencies are on several servers, so none is given the credentials; log in to each instead");
        }
    }

    OciRegistry registryForUpload(OciReference reference) {
        home = reference.registry(request.access());
        return registry(reference, "pull,push");
    }

    /** For a URL that the request names: its own settings, and then those of the repository that the URL lies in. */
    Access accessTo(URI url) {
        return settings.accessBelow(url.toString())
                .map(request.access()::orElse)
                .orElse(request.access());
    }

    private Optional<HelmSettings.Repository> aliased(String repository) {
        if (!repository.startsWith("@") && !repository.startsWith("alias:")) {
            return Optional.empty();
        }
        String alias = repository.replaceFirst("@|alias:", "");
        return Optional.of(settings.named(alias).orElseThrow(() -> new BerthException(settings.lacks(alias))));
    }

    private static String within(String registry, String name) {
        return registry + (registry.endsWith("/") ? "" : "/") + name;
    }

    private Download from(String repository, String name, String version) {
        if (OciReference.isOci(repository)) {
            return fromRegistry(within(repository, name), version);
        }
        return repository(aliased(repository).orElseGet(() -> settings.at(repository)))
                .chart(name, version, this::fromRegistry);
    }

    private Download fromHome(String repository, String name) {
        home = OciReference.isOci(repository)
                ? OciReference.parse(within(repository, name)).registry(request.access())
                : Urls.parse(repository);
        return from(repository, name, request.version());
    }

    private HttpRepository repository(HelmSettings.Repository entry) {
        return repositories.computeIfAbsent(entry.name() + " " + entry.url(), key -> {
            URI url = Urls.parse(entry.url());
            Access access = access(url).orElse(entry.access());
            return new HttpRepository(url, access, web(access), cache, events);
        });
    }

    private Download fromRegistry(String address, String version) {
        return registry(OciReference.parse(address), "pull").chart(version);
    }

    private OciRegistry registry(OciReference reference, String actions) {
        URI registry = reference.registry(request.access());
        Access access = settings.ofRegistry(reference.host())
                .map(access(registry)::orElse)
                .orElse(access(registry));
        Credentials given = access.credentials();
        RegistrySession session = RegistrySession.ofRepository(
                registry,
                reference.repository(),
                actions,
                web(access),
                () -> given != null
                        ? Optional.of(given)
                        : RegistryLogins.of(reference.host(), settings.registryConfigurations(), programs));
        return new OciRegistry(reference, session, cache, events);
    }

    private Access access(URI server) {
        return home != null && Urls.sameOrigin(home, server)
                ? request.access()
                : request.access().forOtherHost();
    }

    Web web(Access access) {
        return clients.computeIfAbsent(access.tls(folder), tls -> new Web(environment, tls));
    }
}
