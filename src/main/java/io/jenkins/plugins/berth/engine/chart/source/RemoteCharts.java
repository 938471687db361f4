package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.engine.chart.web.Tls;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.chart.web.Web;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The downloads of one request. It decides which server a reference means, and which credentials that server gets. */
final class RemoteCharts {
    private final ChartRequest request;
    private final Path folder;
    private final Map<String, String> environment;
    private final Events events;
    private final HelmSettings settings;
    private final DownloadCache cache;
    private final Map<Tls, Web> clients = new HashMap<>();
    private final Map<String, HttpRepository> repositories = new HashMap<>();

    /** The server that the request's credentials were given for. A local chart has none. */
    private @Nullable URI home;

    RemoteCharts(ChartRequest request, Path folder, Map<String, String> environment, Events events) {
        this.request = request;
        this.folder = folder;
        this.environment = environment;
        this.events = events;
        this.settings = new HelmSettings(request, folder, environment);
        this.cache = new DownloadCache(environment);
    }

    /** The chart that the request names. */
    Chart requested() {
        String reference = request.reference();
        if (!request.repository().isEmpty()) {
            return fromHome(request.repository(), reference);
        }
        if (OciReference.isOci(reference)) {
            home = OciReference.parse(reference).registry(request.access());
            return fromRegistry(reference, request.version());
        }
        if (Urls.isHttp(reference)) {
            URI url = Urls.parse(reference);
            home = url;
            Access access = settings.accessBelow(reference)
                    .map(request.access()::orElse)
                    .orElse(request.access());
            return Chart.fromArchive(
                    Urls.shown(url),
                    web(access).get(url, access.authorization()).body());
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
    Chart dependency(String repository, String name, String version) {
        if (repository.startsWith("@") || repository.startsWith("alias:")) {
            String alias = repository.replaceFirst("@|alias:", "");
            return repository(settings.named(alias).orElseThrow(() -> new BerthException(settings.lacks(alias))))
                    .chart(name, version, this::fromRegistry);
        }
        if (OciReference.isOci(repository)) {
            return fromRegistry(repository + (repository.endsWith("/") ? "" : "/") + name, version);
        }
        return repository(settings.at(repository)).chart(name, version, this::fromRegistry);
    }

    private Chart fromHome(String repository, String name) {
        home = OciReference.isOci(repository)
                ? OciReference.parse(repository + (repository.endsWith("/") ? "" : "/") + name)
                        .registry(request.access())
                : Urls.parse(repository);
        return dependency(repository, name, request.version());
    }

    private HttpRepository repository(HelmSettings.Repository entry) {
        return repositories.computeIfAbsent(entry.name() + " " + entry.url(), key -> {
            URI url = Urls.parse(entry.url());
            Access access = access(url).orElse(entry.access());
            return new HttpRepository(url, access, web(access), cache, events);
        });
    }

    private Chart fromRegistry(String address, String version) {
        OciReference reference = OciReference.parse(address);
        URI registry = reference.registry(request.access());
        Access access = access(registry);
        Credentials given = access.credentials();
        RegistrySession session = new RegistrySession(
                registry,
                reference.repository(),
                web(access),
                () -> given != null
                        ? Optional.of(given)
                        : new RegistryLogins(settings, environment).of(reference.host()));
        return new OciRegistry(reference, session, cache, events).chart(version);
    }

    private Access access(URI server) {
        return home != null && Urls.sameOrigin(home, server)
                ? request.access()
                : request.access().forOtherHost();
    }

    private Web web(Access access) {
        return clients.computeIfAbsent(access.tls(folder), tls -> new Web(environment, tls));
    }
}
