package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import java.io.IOException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.util.net.SshdSocketAddress;
import org.apache.sshd.core.CoreModuleProperties;
import org.jspecify.annotations.Nullable;

/** A session with a host that has shown the right key and accepted ours. */
record SshConnection(SshTarget target, SshClient client, ClientSession session, @Nullable SshConnection via)
        implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration HEARTBEAT = Duration.ofSeconds(15);
    private static final int MISSED_HEARTBEATS = 4;

    static SshConnection open(SshTarget target, Map<String, String> environment, Events events) {
        SshConnection via = target.via() == null ? null : open(target.via(), environment, events);
        AtomicReference<String> objection = new AtomicReference<>();
        SshClient client = newClient();
        try {
            KnownHosts known = new KnownHosts(target.trust(), events);
            client.setSignatureFactories(client.getSignatureFactories().stream()
                    .sorted(Comparator.comparing(signature -> !known.hasKeyFor(signature.getName())))
                    .toList());
            client.setServerKeyVerifier((session, remote, key) -> {
                try {
                    if (target.trust().acceptsNew() && known.isNew(key)) {
                        known.trust(key);
                    }
                    known.objectionTo(key).ifPresent(objection::set);
                } catch (IOException e) {
                    objection.set("its host key cannot be recorded: " + e);
                }
                return objection.get() == null;
            });
            client.start();
            SshdSocketAddress address = new SshdSocketAddress(target.address(), target.port());
            if (via != null) {
                address = via.session.startLocalPortForwarding(
                        new SshdSocketAddress(SshdSocketAddress.LOCALHOST_IPV4, 0), address);
            }
            ClientSession session = client.connect(target.user(), address.getHostName(), address.getPort())
                    .verify(PATIENCE)
                    .getSession();
            new SshLogin(target.credentials(), environment, events).perform(client, session);
            return new SshConnection(target, client, session, via);
        } catch (IOException | RuntimeException e) {
            client.stop();
            if (via != null) {
                via.close();
            }
            throw new BerthException(
                    "cannot log in to " + target + (via == null ? "" : " through " + via.target.name()) + ": "
                            + Objects.requireNonNullElse(objection.get(), cause(e)),
                    e);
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
        if (via != null) {
            via.close();
        }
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
