package io.jenkins.plugins.berth.cli.sandbox;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.UserEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the control plane's programs: on the PATH, in the cache, or by installing them there. */
final class ProgramSources {
    private static final String VERSIONS =
            "Kubernetes " + Programs.KUBERNETES_VERSION + " and etcd " + Programs.ETCD_VERSION;

    private final Map<String, String> environment;
    private final UserEnvironment user;
    private final Events events;
    private final Path prefix;

    ProgramSources(Map<String, String> environment, Events events) {
        this.environment = environment;
        this.user = new UserEnvironment(environment);
        this.events = events;
        this.prefix =
                cacheOf(user).resolve("control-plane-" + Programs.KUBERNETES_VERSION + "-" + Programs.ETCD_VERSION);
    }

    /** Without HOME, as under some service managers, the account's own home folder serves. */
    static Path cacheOf(UserEnvironment user) {
        return user.cache().orElseGet(() -> Path.of(System.getProperty("user.home"), ".cache", "berth"));
    }

    Programs find() throws IOException, InterruptedException {
        List<Path> found = Programs.NAMES.stream()
                .map(user::onPath)
                .flatMap(Optional::stream)
                .toList();
        if (found.size() == Programs.NAMES.size()) {
            return new Programs(found.get(0), found.get(1), found.get(2));
        }
        Files.createDirectories(cacheOf(user));
        Programs cached = Programs.in(prefix.resolve("bin"));
        LockFile.holding(Path.of(prefix + ".lock"), () -> {
            // The marker comes last, so an installation that was cut short is never used.
            Path marker = prefix.resolve("complete");
            if (!Files.exists(marker) || !cached.exist()) {
                install(cached);
                Files.createFile(marker);
            }
        });
        return cached;
    }

    private void install(Programs expected) throws IOException, InterruptedException {
        List<String> failures = new ArrayList<>();
        for (ProgramSource source : sources()) {
            SandboxFiles.deleteTree(prefix);
            events.progress("Installing " + VERSIONS + " " + source.description() + " into " + prefix);
            try {
                source.install(prefix);
                if (expected.exist()) {
                    return;
                }
                failures.add(source.description() + ": the programs are not in " + prefix.resolve("bin"));
            } catch (BerthException e) {
                failures.add(source.description() + ": " + e.getMessage());
            }
        }
        SandboxFiles.deleteTree(prefix);
        throw new BerthException(advice(failures));
    }

    private List<ProgramSource> sources() {
        List<ProgramSource> sources = new ArrayList<>();
        Stream.of("micromamba", "mamba", "conda")
                .map(user::onPath)
                .flatMap(Optional::stream)
                .findFirst()
                .ifPresent(conda -> sources.add(new CondaSource(conda, environment, Path.of(prefix + ".log"))));
        sources.add(new ReleaseSource(user, System.getProperty("os.name"), System.getProperty("os.arch")));
        return sources;
    }

    private String advice(List<String> failures) {
        List<String> missing = Programs.NAMES.stream()
                .filter(name -> user.onPath(name).isEmpty())
                .toList();
        return String.join(
                "\n",
                "the sandbox needs " + String.join(", ", missing) + " on the PATH, and installing failed",
                "  " + String.join("\n  ", failures),
                "Install " + VERSIONS + " yourself and add DIR/bin to the PATH, for example with",
                "  micromamba " + String.join(" ", CondaSource.arguments("DIR")));
    }
}
