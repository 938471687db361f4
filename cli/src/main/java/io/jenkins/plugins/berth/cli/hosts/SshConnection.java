package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.inventory.Host;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.util.net.SshdSocketAddress;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.core.CoreModuleProperties;

/** A session with a host that has shown the right key and accepted ours. */
record SshConnection(SshTarget target, SshClient client, ClientSession session) implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration HEARTBEAT = Duration.ofSeconds(15);
    private static final int MISSED_HEARTBEATS = 4;

    static SshConnection open(SshTarget target, SshOptions options, Map<String, String> environment, Events events) {
        AtomicReference<String> objection = new AtomicReference<>();
        SshClient client = newClient();
        try {
            KnownHosts known = new KnownHosts(options.knownHosts(environment), target, events);
            client.setSignatureFactories(client.getSignatureFactories().stream()
                    .sorted(Comparator.comparing(signature -> !known.hasKeyFor(signature.getName())))
                    .toList());
            client.setServerKeyVerifier((session, address, key) -> {
                try {
                    if (options.acceptsNewHosts() && known.isNew(key)) {
                        known.trust(key);
                    }
                    known.objectionTo(key).ifPresent(objection::set);
                } catch (IOException e) {
                    objection.set("its host key cannot be recorded: " + e);
                }
                return objection.get() == null;
            });
            List<KeyPair> keys = keys(options.keyFiles(target.host(), environment), environment, events);
            client.start();
            ClientSession session = client.connect(target.user(), target.address(), target.port())
                    .verify(PATIENCE)
                    .getSession();
            keys.forEach(session::addPublicKeyIdentity);
            target.host().password().filter(text -> !Host.needsAnsible(text)).ifPresent(session::addPasswordIdentity);
            session.auth().verify(PATIENCE);
            return new SshConnection(target, client, session);
        } catch (IOException | RuntimeException e) {
            client.stop();
            throw new BerthException(
                    "cannot log in to " + target + ": " + Objects.requireNonNullElse(objection.get(), cause(e)), e);
        }
    }

    /** Closes the connection if a port cannot be had. */
    SshConnection forwarding(String listenOn, Map<Integer, Integer> hostPortsByLocalPort) {
        hostPortsByLocalPort.forEach((local, remote) -> {
            try {
                session.startLocalPortForwarding(
                        new SshdSocketAddress(listenOn, local), new SshdSocketAddress("localhost", remote));
            } catch (IOException e) {
                close();
                throw new BerthException("cannot listen on " + listenOn + ":" + local + ": " + cause(e), e);
            }
        });
        return this;
    }

    ChannelExec channelFor(String commandLine) throws IOException {
        return session.createExecChannel(commandLine);
    }

    @Override
    public void close() {
        client.stop();
    }

    private static SshClient newClient() {
        SshClient client = SshClient.setUpDefaultClient();
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        CoreModuleProperties.IDLE_TIMEOUT.set(client, Duration.ZERO);
        CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, HEARTBEAT);
        CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, MISSED_HEARTBEATS);
        return client;
    }

    /** A key that cannot be read is only a warning, since another key or a password may do. */
    private static List<KeyPair> keys(List<Path> files, Map<String, String> environment, Events events) {
        FilePasswordProvider passphrase = FilePasswordProvider.of(environment.get("BERTH_SSH_PASSPHRASE"));
        List<KeyPair> keys = new ArrayList<>();
        for (Path file : files) {
            try (InputStream in = Files.newInputStream(file)) {
                Iterable<KeyPair> found = SecurityUtils.loadKeyPairIdentities(
                        null, NamedResource.ofName(file.toString()), in, passphrase);
                if (found == null) {
                    throw new IOException("it holds no private key");
                }
                found.forEach(keys::add);
            } catch (NoSuchFileException e) {
                events.warning("cannot use the key " + file + ": no such file");
            } catch (IOException | GeneralSecurityException e) {
                events.warning("cannot use the key " + file
                        + ": it is unreadable, or BERTH_SSH_PASSPHRASE does not unlock it");
            }
        }
        return keys;
    }

    static String cause(Exception failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof UnresolvedAddressException) {
            return "its address is not known";
        }
        return Objects.requireNonNullElse(cause.getMessage(), cause.toString())
                .replace("No more authentication methods available", "it accepts no key or password that was offered");
    }
}
