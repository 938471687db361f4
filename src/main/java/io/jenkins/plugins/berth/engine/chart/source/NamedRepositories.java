package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import io.jenkins.plugins.berth.engine.chart.repository.HelmPath;
import io.jenkins.plugins.berth.engine.chart.repository.RepositoryIndex;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.chart.web.Web;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The repositories in Helm's repositories.yaml, and the copies of their indexes in Helm's cache. */
public final class NamedRepositories {
    private final Map<String, String> environment;
    private final Path folder;
    private final Path file;

    /** The environment says where Helm's files are, and relative paths start from the folder. */
    public NamedRepositories(Path folder, Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
        this.folder = folder;
        this.file = folder.resolve(HelmPath.HELM_REPOSITORY_CONFIG.required(environment));
    }

    /** The URL of each, without a password that it may hold, by name and in the file's order. */
    public Map<String, String> urls() {
        Map<String, String> urls = new LinkedHashMap<>();
        for (Tree entry : entries(read())) {
            urls.put(entry.at("name").text(), Urls.shown(entry.at("url").string()));
        }
        return urls;
    }

    /** Whether it has that name for the request's reference, a URL, with the same settings. */
    public boolean has(String name, ChartRequest repository) {
        return find(read(), name)
                .map(HelmSettings::repository)
                .equals(Optional.of(HelmSettings.repository(Tree.of(entry(name, repository)))));
    }

    /** Adds a repository in place of any of that name, if its index can be read. */
    public void put(String name, ChartRequest repository) {
        if (OciReference.isOci(repository.reference())) {
            throw new BerthException("an OCI registry is not added as a repository; name its charts in full, as "
                    + Urls.shown(repository.reference()) + "/NAME");
        }
        Map<String, Object> added = entry(name, repository);
        download(Tree.of(added));
        change(entries -> {
            List<Tree> changed = new ArrayList<>(entries);
            int at = entries.stream()
                    .map(entry -> entry.at("name").text())
                    .toList()
                    .indexOf(name);
            if (at < 0) {
                changed.add(Tree.of(added));
            } else {
                changed.set(at, Tree.of(added));
            }
            return changed;
        });
    }

    /** Removes all of them or, if one is unknown, none. */
    public void remove(List<String> names) {
        names.forEach(this::existing);
        change(entries -> entries.stream()
                .filter(entry -> !names.contains(entry.at("name").text()))
                .toList());
        for (String name : names) {
            WholeFiles.delete(cached(name, "-index.yaml"));
            WholeFiles.delete(cached(name, "-charts.txt"));
        }
    }

    /** Downloads a repository's index into Helm's cache. */
    public void update(String name) {
        download(existing(name));
    }

    /** The index as of the last update. It is downloaded only if there was none. */
    public RepositoryIndex index(String name) {
        Path copy = cached(name, "-index.yaml");
        return WholeFiles.textIfPresent(copy)
                .map(text -> RepositoryIndex.parse(text, copy.toString()))
                .orElseGet(() -> download(existing(name)));
    }

    private RepositoryIndex download(Tree entry) {
        HelmSettings.Repository repository = HelmSettings.repository(entry);
        Path copy = cached(repository.name(), "-index.yaml");
        Web web = new Web(environment, repository.access().tls(folder));
        HttpRepository server = new HttpRepository(
                Urls.parse(repository.url()), repository.access(), web, new DownloadCache(environment), Events.NONE);
        String text = server.indexText();
        RepositoryIndex index = server.parse(text);
        WholeFiles.write(copy, text.getBytes(UTF_8));
        WholeFiles.write(
                cached(repository.name(), "-charts.txt"),
                index.chartNames().stream()
                        .map(chart -> chart + "\n")
                        .collect(Collectors.joining())
                        .getBytes(UTF_8));
        return index;
    }

    private Path cached(String name, String suffix) {
        if (!name.matches("[^/\\\\\\p{Cntrl}]+")) {
            throw new BerthException("a repository's name cannot be empty or hold a slash, as \"" + name + "\" does");
        }
        return folder.resolve(HelmPath.HELM_REPOSITORY_CACHE.required(environment))
                .resolve(name + suffix);
    }

    private Map<String, Object> entry(String name, ChartRequest repository) {
        Access access = repository.access();
        Credentials credentials = Objects.requireNonNullElse(access.credentials(), new Credentials("", ""));
        return Map.of(
                "name", name,
                "url", repository.reference(),
                "username", credentials.username(),
                "password", credentials.password(),
                "caFile", absolute(access.caFile()),
                "certFile", absolute(access.certificateFile()),
                "keyFile", absolute(access.keyFile()),
                "insecure_skip_tls_verify", access.insecure(),
                "pass_credentials_all", access.passCredentials());
    }

    /** The entry is used from other folders too. */
    private String absolute(String path) {
        return path.isEmpty()
                ? ""
                : folder.resolve(path).toAbsolutePath().normalize().toString();
    }

    private Tree existing(String name) {
        return find(read(), name).orElseThrow(() -> new BerthException(file + " names no repository \"" + name + "\""));
    }

    private static Optional<Tree> find(Map<String, Object> settings, String name) {
        return entries(settings).stream()
                .filter(entry -> entry.at("name").text().equals(name))
                .findFirst();
    }

    private static List<Tree> entries(Map<String, Object> settings) {
        return Tree.of(settings, "repositories").items();
    }

    private Map<String, Object> read() {
        return Yaml.readMap(WholeFiles.textIfPresent(file).orElse(""), file.toString());
    }

    private void change(UnaryOperator<List<Tree>> change) {
        WholeFiles.changeSettings(file, text -> {
            Map<String, Object> settings = Yaml.readMap(text, file.toString());
            settings.putIfAbsent("apiVersion", "");
            settings.putIfAbsent("generated", "0001-01-01T00:00:00Z");
            settings.put(
                    "repositories",
                    change.apply(entries(settings)).stream().map(Tree::map).toList());
            return Yaml.write(settings);
        });
    }
}
