package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.engine.Events;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.future.AuthFuture;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.util.security.SecurityUtils;

/** Offers a host what may open it: keys that were named for it, the agent's, the usual ones, and then a password. */
final class SshLogin {
    private final SshTarget.Credentials credentials;
    private final FilePasswordProvider passphrase;
    private final Events events;

    /** What could not be offered matters only if nothing else opens the host. */
    private final List<String> obstacles = new ArrayList<>();

    SshLogin(SshTarget.Credentials credentials, Map<String, String> environment, Events events) {
        this.credentials = credentials;
        this.passphrase = FilePasswordProvider.of(environment.get("BERTH_SSH_PASSPHRASE"));
        this.events = events;
    }

    void perform(SshClient client, ClientSession session) throws IOException {
        List<KeyPair> keys =
                credentials.keys().stream().flatMap(file -> read(file).stream()).toList();
        keys.forEach(session::addPublicKeyIdentity);
        Optional<AgentSocket> agent = agent();
        // MINA offers an agent's keys first, and a server hangs up after a few that it does not know.
        if (agent.isPresent() && credentials.named() && !keys.isEmpty()) {
            AuthFuture attempt = session.auth();
            if (attempt.await(SshConnection.PATIENCE) && attempt.isSuccess()) {
                return;
            }
            keys.forEach(session::removePublicKeyIdentity);
        }
        agent.ifPresent(client::setAgentFactory);
        Optional.ofNullable(credentials.password()).ifPresent(session::addPasswordIdentity);
        try {
            session.auth().verify(SshConnection.PATIENCE);
        } catch (IOException e) {
            obstacles.forEach(events::warning);
            throw e;
        }
    }

    private Optional<AgentSocket> agent() {
        if (credentials.agent() == null) {
            return Optional.empty();
        }
        AgentSocket agent = new AgentSocket(credentials.agent(), key -> !credentials.only() || isNamed(key));
        try {
            agent.check();
            return Optional.of(agent);
        } catch (IOException e) {
            obstacles.add("cannot use the SSH agent at " + agent.socket() + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    private boolean isNamed(PublicKey key) {
        String text = PublicKeyEntry.toString(key);
        return credentials.keys().stream().anyMatch(file -> {
            try {
                return Files.readString(Path.of(file.toString().replaceFirst("(?:\\.pub)?$", ".pub")))
                        .contains(text);
            } catch (IOException noPublicHalf) {
                return false;
            }
        });
    }

    private List<KeyPair> read(Path file) {
        List<KeyPair> keys = new ArrayList<>();
        try (InputStream in = Files.newInputStream(file)) {
            Iterable<KeyPair> found =
                    SecurityUtils.loadKeyPairIdentities(null, NamedResource.ofName(file.toString()), in, passphrase);
            if (found == null) {
                throw new IOException("it holds no private key");
            }
            found.forEach(keys::add);
        } catch (NoSuchFileException e) {
            obstacles.add("cannot use the key " + file + ": no such file");
        } catch (IOException | GeneralSecurityException e) {
            obstacles.add(
                    "cannot use the key " + file + ": it is unreadable, or BERTH_SSH_PASSPHRASE does not unlock it");
        }
        return keys;
    }
}
