package io.jenkins.plugins.berth.engine.chart.repository;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.UserEnvironment;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The places of Helm's files. Each constant is named as the variable that overrides it. */
public enum HelmPath {
    HELM_CACHE_HOME,
    HELM_CONFIG_HOME,
    HELM_CONTENT_CACHE,
    HELM_DATA_HOME,
    HELM_PLUGINS,
    HELM_REGISTRY_CONFIG,
    HELM_REPOSITORY_CACHE,
    HELM_REPOSITORY_CONFIG;

    /** Empty if the environment names neither this place nor a home folder. */
    public Optional<Path> in(Map<String, String> environment) {
        UserEnvironment user = new UserEnvironment(environment);
        return user.variable(name()).map(Path::of).or(() -> switch (this) {
            case HELM_CACHE_HOME -> home(user, "XDG_CACHE_HOME", "TEMP", "Library/Caches", ".cache");
            case HELM_CONFIG_HOME -> home(user, "XDG_CONFIG_HOME", "APPDATA", "Library/Preferences", ".config");
            case HELM_DATA_HOME -> home(user, "XDG_DATA_HOME", "APPDATA", "Library", ".local/share");
            case HELM_CONTENT_CACHE -> HELM_CACHE_HOME.below(environment, "content");
            case HELM_PLUGINS -> HELM_DATA_HOME.below(environment, "plugins");
            case HELM_REGISTRY_CONFIG -> HELM_CONFIG_HOME.below(environment, "registry/config.json");
            case HELM_REPOSITORY_CACHE -> HELM_CACHE_HOME.below(environment, "repository");
            case HELM_REPOSITORY_CONFIG -> HELM_CONFIG_HOME.below(environment, "repositories.yaml");
        });
    }

    public Path required(Map<String, String> environment) {
        return in(environment).orElseThrow(() -> new BerthException("neither HOME nor " + name() + " is set"));
    }

    private Optional<Path> below(Map<String, String> environment, String name) {
        return in(environment).map(folder -> folder.resolve(name));
    }

    private static Optional<Path> home(
            UserEnvironment user, String xdg, String onWindows, String onMac, String elsewhere) {
        String belowHome = System.getProperty("os.name", "").startsWith("Mac") ? onMac : elsewhere;
        return user.variable(xdg)
                .or(() -> user.variable("APPDATA").flatMap(windows -> user.variable(onWindows)))
                .map(Path::of)
                .or(() -> user.variable("HOME").map(home -> Path.of(home, belowHome)))
                .map(base -> base.resolve("helm"));
    }
}
