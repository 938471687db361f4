package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.chart.repository.HelmPath;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** Helm's flags for the places of its own files, as a mixin. */
public final class HelmFileOptions {
    @Option(
            names = "--repository-config",
            paramLabel = "FILE",
            description = "Helm's repositories.yaml. Also: HELM_REPOSITORY_CONFIG.")
    private String repositoryConfig = "";

    @Option(
            names = "--registry-config",
            paramLabel = "FILE",
            description = "Helm's registry logins. Also: HELM_REGISTRY_CONFIG.")
    private String registryConfig = "";

    @Option(names = "--repository-cache", hidden = true)
    private String repositoryCache = "";

    @Option(names = "--content-cache", hidden = true)
    private String contentCache = "";

    /** The environment, with the variables that these flags stand for. */
    public Map<String, String> over(Map<String, String> environment) {
        Map<String, String> changed = new HashMap<>(environment);
        Map.of(
                        HelmPath.HELM_REPOSITORY_CONFIG,
                        repositoryConfig,
                        HelmPath.HELM_REGISTRY_CONFIG,
                        registryConfig,
                        HelmPath.HELM_REPOSITORY_CACHE,
                        repositoryCache,
                        HelmPath.HELM_CONTENT_CACHE,
                        contentCache)
                .forEach((variable, path) -> {
                    if (!path.isEmpty()) {
                        changed.put(variable.name(), path);
                    }
                });
        return changed;
    }
}
