package io.jenkins.plugins.berth.cli.hosts;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.sshd.agent.SshAgent;
import org.apache.sshd.agent.SshAgentFactory;
import org.apache.sshd.agent.SshAgentServer;
import org.apache.sshd.agent.common.AbstractAgentProxy;
import org.apache.sshd.common.FactoryManager;
import org.apache.sshd.common.channel.ChannelFactory;
import org.apache.sshd.common.session.ConnectionService;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;

/** The user's SSH agent, over the JDK's Unix sockets: MINA's own way there needs a native library. It is never forwarded. */
record AgentSocket(Path socket, Predicate<PublicKey> offered) implements SshAgentFactory {
    private static final int LONGEST_ANSWER = 256 << 10;

    /** Fails if no agent listens there. */
    void check() throws IOException {
        SocketChannel.open(UnixDomainSocketAddress.of(socket)).close();
    }

    @Override
    public SshAgent createClient(Session session, FactoryManager manager) {
        return new AbstractAgentProxy(null) {
            @Override
            public boolean isOpen() {
                return true;
            }

            @Override
            public Iterable<? extends Map.Entry<PublicKey, String>> getIdentities() throws IOException {
                List<Map.Entry<PublicKey, String>> keys = new ArrayList<>();
                super.getIdentities().forEach(keys::add);
                keys.removeIf(key -> !offered.test(key.getKey()));
                return keys;
            }

            @Override
            protected Buffer request(Buffer question) throws IOException {
                try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
                        DataInputStream in = new DataInputStream(Channels.newInputStream(channel))) {
                    Channels.newOutputStream(channel).write(question.getCompactData());
                    return new ByteArrayBuffer(in.readNBytes(Math.max(0, Math.min(in.readInt(), LONGEST_ANSWER))));
                }
            }
        };
    }

    @Override
    public List<ChannelFactory> getChannelForwardingFactories(FactoryManager manager) {
        return List.of();
    }

    @Override
    public SshAgentServer createServer(ConnectionService service) throws IOException {
        throw new IOException("the agent is not forwarded");
    }
}
