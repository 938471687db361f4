package io.jenkins.plugins.berth.engine.chart.source;

import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import io.jenkins.plugins.berth.engine.chart.repository.HelmPath;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Helm's own files, as {@code helm repo add} and {@code helm registry login} leave them. */
final class HelmSettings {
    /** An entry of repositories.yaml. */
    record Repository(String name, String url, Access access) {}

    private final ChartRequest request;
    private final Path folder;
    private final Map<String, String> environment;

    HelmSettings(ChartRequest request, Path folder, Map<String, String> environment) {
        this.request = request;
        this.folder = folder;
        this.environment = environment;
    }

    static boolean sameRepository(String left, String right) {
        return withSlash(left).equals(withSlash(right));
    }

    Optional<Repository> named(String name) {
        return repositories().filter(entry -> entry.name().equals(name)).findFirst();
    }

    /** The entry for a URL, or one without settings. */
    Repository at(String url) {
        return repositories()
                .filter(entry -> sameRepository(entry.url(), url))
                .findFirst()
                .orElse(new Repository("", url, access(Tree.of(null))));
    }

    /** The settings of the repository that an archive's URL lies in. */
    Optional<Access> accessBelow(String url) {
        return repositories()
                .filter(entry -> url.startsWith(withSlash(entry.url())))
                .map(Repository::access)
                .findFirst();
    }

    String lacks(String name) {
        return repositoriesFile().map(Path::toString).orElse("Helm's repositories.yaml") + " names no repository \""
                + name + "\"";
    }

    /** Helm's registry configuration, then Docker's. */
    List<Tree> registryConfigurations() {
        Optional<Path> docker = variable("DOCKER_CONFIG")
                .or(() -> variable("HOME").or(() -> variable("USERPROFILE")).map(home -> home.resolve(".docker")))
                .map(config -> config.resolve("config.json"));
        List<Tree> configurations = new ArrayList<>();
        for (Optional<Path> file : List.of(file(request.registryConfig(), HelmPath.HELM_REGISTRY_CONFIG), docker)) {
            file.flatMap(WholeFiles::textIfPresent)
                    .filter(text -> !text.isBlank())
                    .ifPresent(text -> configurations.add(
                            Tree.of(Json.readMap(text, file.get().toString()))));
        }
        return configurations;
    }

    /** The access to a registry that the request knows. */
    Optional<Access> ofRegistry(String host) {
        return knownRepositories()
                .filter(entry -> withSlash(entry.url()).startsWith("oci://" + host + "/"))
                .map(Repository::access)
                .findFirst();
    }

    private Stream<Repository> knownRepositories() {
        return new TreeMap<>(request.knownRepositories())
                .entrySet().stream()
                        .map(known -> new Repository(
                                known.getKey(),
                                known.getValue().repository(),
                                known.getValue().access()));
    }

    private Stream<Repository> repositories() {
        return Stream.concat(knownRepositories(), repositoriesOfFile());
    }

    private Stream<Repository> repositoriesOfFile() {
        Optional<Path> file = repositoriesFile();
        return file.flatMap(WholeFiles::textIfPresent).stream()
                .flatMap(text -> Tree.of(Yaml.readMap(text, file.get().toString()), "repositories").items().stream())
                .map(HelmSettings::repository);
    }

    static Repository repository(Tree entry) {
        return new Repository(entry.at("name").text(), entry.at("url").string(), access(entry));
    }

    private static Access access(Tree entry) {
        String username = entry.at("username").text();
        return new Access(
                username.isEmpty()
                        ? null
                        : new Credentials(username, entry.at("password").text()),
                entry.at("pass_credentials_all").isTrue(),
                entry.at("caFile").string(),
                entry.at("certFile").string(),
                entry.at("keyFile").string(),
                entry.at("insecure_skip_tls_verify").isTrue(),
                false);
    }

    private Optional<Path> repositoriesFile() {
        return file(request.repositoryConfig(), HelmPath.HELM_REPOSITORY_CONFIG);
    }

    private Optional<Path> file(String given, HelmPath usual) {
        return given.isEmpty() ? usual.in(environment).map(folder::resolve) : Optional.of(folder.resolve(given));
    }

    private Optional<Path> variable(String name) {
        return Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isEmpty())
                .map(folder::resolve);
    }

    private static String withSlash(String url) {
        return url.endsWith("/") ? url : url + "/";
    }
}
