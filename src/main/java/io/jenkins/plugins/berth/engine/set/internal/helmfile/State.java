package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import java.nio.file.Path;

/**
 * One Helmfile, with its parts and bases merged.
 *
 * @param directory what the names in it start from
 */
public record State(Path file, Path directory, Spec spec, Environment environment) {
    String missingFileHandler(Spec own) {
        return own.orElse(spec).text("missingFileHandler");
    }

    /** The item of {@code environments} that is in use, or an empty one. */
    Spec environmentSpec() {
        return spec.map("environments", Spec.class).getOrDefault(environment.name(), Spec.EMPTY);
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
