package io.jenkins.plugins.berth.engine;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Where things are, by the variables of the terminal or the build; those of this process may differ. */
public final class UserEnvironment {
    private final Map<String, String> variables;

    public UserEnvironment(Map<String, String> variables) {
        this.variables = Map.copyOf(variables);
    }

    /** A blank variable counts as unset. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isBlank());
    }

    /** Berth's folder in the user's cache, which may not exist yet. */
    public Optional<Path> cache() {
        return variable("XDG_CACHE_HOME")
                .or(() -> variable("LOCALAPPDATA"))
                .map(Path::of)
                .or(() -> variable("HOME").map(home -> Path.of(home, ".cache")))
                .map(cache -> cache.resolve("berth").toAbsolutePath());
    }

    public Optional<Path> onPath(String program) {
        return variable("PATH").stream()
                .flatMap(path -> Stream.of(path.split(File.pathSeparator)))
                .filter(folder -> !folder.isEmpty())
                .flatMap(folder -> Stream.of(new File(folder, program), new File(folder, program + ".exe")))
                .filter(file -> file.isFile() && file.canExecute())
                .map(file -> file.toPath().toAbsolutePath())
                .findFirst();
    }
}
