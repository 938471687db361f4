package io.jenkins.plugins.berth.engine.internal.network;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;

/** Makes the sockets that OkHttp connects to a server or to its proxy. */
final class FirstHopSockets extends SocketFactory {
    interface Source {
        Socket unconnected() throws IOException;
    }

    private final Source source;

    FirstHopSockets(Source source) {
        this.source = source;
    }

    @Override
    public Socket createSocket() throws IOException {
        Socket socket = source.unconnected();
        // Otherwise the end of a request waits for the server's delayed acknowledgement of its start.
        socket.setTcpNoDelay(true);
        return socket;
    }

    @Override
    public Socket createSocket(String name, int port) {
        throw VerifyingSockets.unused();
    }

    @Override
    public Socket createSocket(String name, int port, InetAddress local, int localPort) {
        throw VerifyingSockets.unused();
    }

    @Override
    public Socket createSocket(InetAddress address, int port) {
        throw VerifyingSockets.unused();
    }

    @Override
    public Socket createSocket(InetAddress address, int port, InetAddress local, int localPort) {
        throw VerifyingSockets.unused();
    }
}
