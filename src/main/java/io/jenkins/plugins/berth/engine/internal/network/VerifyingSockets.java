package io.jenkins.plugins.berth.engine.internal.network;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** Makes TLS sockets that send the server's name as SNI and check its certificate against that name. */
final class VerifyingSockets extends SSLSocketFactory {
    private final SSLSocketFactory sockets;
    private final String serverName;

    VerifyingSockets(TlsSetup tls) {
        sockets = tls.context().getSocketFactory();
        serverName = tls.serverName();
    }

    @Override
    public Socket createSocket(Socket plain, String host, int port, boolean autoClose) throws IOException {
        String name = serverName.isEmpty() ? host : serverName;
        return verifying(sockets.createSocket(plain, name, port, autoClose), name);
    }

    /** For a proxy that is itself reached by TLS. */
    Socket unconnected(String host) throws IOException {
        return verifying(sockets.createSocket(), host);
    }

    private static Socket verifying(Socket socket, String name) throws SSLException {
        SSLSocket secure = (SSLSocket) socket;
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        // By itself, Java would leave out a name that has no dot. SNI allows neither addresses nor underscores.
        if (name.matches("(?![\\d.]+$)[a-zA-Z\\d.-]+")) {
            try {
                parameters.setServerNames(List.of(new SNIHostName(name.replaceFirst("\\.$", ""))));
            } catch (IllegalArgumentException e) {
                throw new SSLException("\"" + name + "\" is not a valid host name", e);
            }
        }
        secure.setSSLParameters(parameters);
        return secure;
    }

    @Override
    public String[] getDefaultCipherSuites() {
        return sockets.getDefaultCipherSuites();
    }

    @Override
    public String[] getSupportedCipherSuites() {
        return sockets.getSupportedCipherSuites();
    }

    @Override
    public Socket createSocket(String name, int port) {
        throw unused();
    }

    @Override
    public Socket createSocket(String name, int port, InetAddress local, int localPort) {
        throw unused();
    }

    @Override
    public Socket createSocket(InetAddress address, int port) {
        throw unused();
    }

    @Override
    public Socket createSocket(InetAddress address, int port, InetAddress local, int localPort) {
        throw unused();
    }

    static UnsupportedOperationException unused() {
        return new UnsupportedOperationException("OkHttp makes its own connections");
    }
}
