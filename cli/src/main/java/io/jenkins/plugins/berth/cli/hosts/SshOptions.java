package io.jenkins.plugins.berth.cli.hosts;

import java.nio.file.Path;
import java.util.Optional;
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

    @Option(
            names = {"-F", "--ssh-config"},
            paramLabel = "FILE",
            description = "Instead of ~/.ssh/config; none for no file.")
    private @Nullable String config;

    Optional<Path> privateKey() {
        return Optional.ofNullable(privateKey);
    }

    Optional<Path> knownHosts() {
        return Optional.ofNullable(knownHosts);
    }

    Optional<String> config() {
        return Optional.ofNullable(config);
    }

    boolean acceptsNewHosts() {
        return acceptNew;
    }
}
