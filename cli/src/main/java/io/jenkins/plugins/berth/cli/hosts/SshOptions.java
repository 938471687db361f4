package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.engine.inventory.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Keys: ours to log in with, and those that hosts must show. */
final class SshOptions {
    @Option(
            names = {"--private-key", "--key-file"},
            paramLabel = "FILE",
            description = "The key, instead of the inventory's or those in ~/.ssh; BERTH_SSH_PASSPHRASE unlocks it.")
    private @Nullable Path privateKey;

    @Option(
            names = "--known-hosts",
            paramLabel = "FILE",
            description = "The hosts' public keys; ~/.ssh/known_hosts by default.")
    private @Nullable Path knownHosts;

    @Option(
            names = "--accept-new-host-key",
            description = "Trust and record the key of a host that is not known yet. A changed key is still refused.")
    private boolean acceptNew;

    List<Path> keyFiles(Host host, Map<String, String> environment) {
        if (privateKey != null) {
            return List.of(privateKey);
        }
        Path home = home(environment);
        return host.privateKeyFile()
                .map(file -> List.of(file.startsWith("~/") ? home.resolve(file.substring(2)) : Path.of(file)))
                .orElseGet(() -> Stream.of("id_ed25519", "id_ecdsa", "id_rsa")
                        .map(home.resolve(".ssh")::resolve)
                        .filter(Files::exists)
                        .toList());
    }

    Path knownHosts(Map<String, String> environment) {
        return knownHosts == null ? home(environment).resolve(".ssh").resolve("known_hosts") : knownHosts;
    }

    boolean acceptsNewHosts() {
        return acceptNew;
    }

    private static Path home(Map<String, String> environment) {
        return Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
    }
}
