package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.UserFiles;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import io.jenkins.plugins.berth.engine.semver.Constraint;
import io.jenkins.plugins.berth.engine.semver.Version;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The versions that {@code helmfile deps} pinned for the charts of a Helmfile's repositories. */
final class LockFile {
    private final State state;
    private final String name;
    private final @Nullable YamlNode pins;

    LockFile(Workspace workspace, State state) {
        this.state = state;
        String given = state.spec().text("lockFilePath");
        String usual = UserFiles.name(state.file()).replaceFirst("(\\.ya?ml)?(\\.gotmpl)?$", ".lock");
        Optional<Path> file = UserFiles.existing(state.directory(), given.isEmpty() ? usual : given);
        name = file.map(workspace.files::shown).orElse("");
        pins = file.flatMap(lock ->
                        YamlNode.read(workspace.files.text(lock), name).stream().findFirst())
                .map(lock -> lock.entries().getOrDefault("dependencies", lock))
                .orElse(null);
    }

    Spec pin(Spec release) {
        String[] parts = release.text("chart").split("/", 2);
        if (pins == null
                || parts.length < 2
                || state.spec().specs("repositories").stream()
                        .noneMatch(entry -> entry.text("name").equals(parts[0]))) {
            return release;
        }
        String range = release.text("version").isEmpty() ? "*" : release.text("version");
        for (YamlNode pin : pins.items()) {
            String version = field(pin, "version");
            if (field(pin, "name").equals(parts[1]) && allows(range, version, release)) {
                return release.with("version", version, pin);
            }
        }
        throw release.node("chart")
                .error(name + " pins no version of " + parts[1] + " that fits " + range
                        + "; renew it with \"helmfile deps\", or delete it");
    }

    private static boolean allows(String range, String version, Spec release) {
        try {
            return Version.tryParse(version)
                    .filter(Constraint.parse(range)::allows)
                    .isPresent();
        } catch (BerthException e) {
            throw release.node("version").error(e.getMessage());
        }
    }

    private static String field(YamlNode pin, String key) {
        return Optional.ofNullable(pin.entries().get(key)).map(YamlNode::text).orElse("");
    }
}
