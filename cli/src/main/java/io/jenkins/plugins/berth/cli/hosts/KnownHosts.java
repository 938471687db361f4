package io.jenkins.plugins.berth.cli.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.Events;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.jspecify.annotations.Nullable;

/** What an OpenSSH {@code known_hosts} file says about one host. */
final class KnownHosts {
    private final Path file;
    private final SshTarget.Trust target;
    private final List<PublicKey> trusted = new ArrayList<>();
    private final List<PublicKey> revoked = new ArrayList<>();

    KnownHosts(SshTarget.Trust target, Events events) throws IOException {
        this.file = target.files().get(0);
        this.target = target;
        for (Path each : target.files()) {
            read(each, events);
        }
    }

    private void read(Path file, Events events) throws IOException {
        String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        int number = 0;
        for (String line : text.replace("\uFEFF", "").lines().toList()) {
            number++;
            try {
                add(KnownHostEntry.parseKnownHostEntry(line));
            } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
                events.warning(file + ":" + number + ": skipped, as it is not a host with a key");
            }
        }
    }

    /** A host has keys of several types, and must be asked for one that is on file. */
    boolean hasKeyFor(String signatureAlgorithm) {
        String type = KeyUtils.getCanonicalKeyType(signatureAlgorithm);
        return trusted.stream().map(KeyUtils::getKeyType).anyMatch(type::equals);
    }

    boolean isNew(PublicKey key) {
        return trusted.isEmpty() && !contains(revoked, key);
    }

    /** Why the key must not be trusted, if there is a reason. */
    Optional<String> objectionTo(PublicKey key) {
        String subject = "its host key " + KeyUtils.getFingerPrint(key);
        if (contains(revoked, key)) {
            return Optional.of(subject + " is revoked in " + file);
        }
        if (trusted.isEmpty()) {
            return Optional.of(subject + " is not in " + file + "; add it there, or pass --accept-new-host-key");
        }
        return contains(trusted, key) ? Optional.empty() : Optional.of(subject + " differs from the one in " + file);
    }

    void trust(PublicKey key) throws IOException {
        String name = target.port() == 22 ? target.name() : "[" + target.name() + "]:" + target.port();
        Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
        boolean endsLine = !Files.exists(file)
                || Files.size(file) == 0
                || new String(Files.readAllBytes(file), UTF_8).endsWith("\n");
        String line = (endsLine ? "" : "\n") + name + " " + PublicKeyEntry.toString(key) + "\n";
        Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        trusted.add(key);
    }

    private void add(@Nullable KnownHostEntry entry) throws IOException, GeneralSecurityException {
        if (entry == null || !entry.isHostMatch(target.name(), target.port())) {
            return;
        }
        PublicKey key = entry.getKeyEntry().resolvePublicKey(null, PublicKeyEntryResolver.FAILING);
        if (entry.getMarker() == null) {
            trusted.add(key);
        } else if (entry.getMarker().equals("revoked")) {
            revoked.add(key);
        }
    }

    private static boolean contains(List<PublicKey> keys, PublicKey key) {
        return keys.stream().anyMatch(known -> KeyUtils.compareKeys(known, key));
    }
}
