package io.jenkins.plugins.berth.engine.internal.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.net.ssl.X509TrustManager;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.Dispatcher;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/** Sends requests over pooled connections, each request once. It follows no redirect. For any number of threads. */
public final class HttpClient {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);
    private static final int IDLE_CONNECTIONS = 32;
    /** Shorter than the time after which load balancers commonly forget a connection. */
    public static final int IDLE_SECONDS = 50;

    private static final String PROXY_LOGIN = "Proxy-Authorization";

    private final OkHttpClient client;
    private final Optional<ProxyServer> proxy;

    /** @param tls asked for only if something is reached by TLS, as reading Java's authorities takes time */
    public HttpClient(
            URI server, Optional<ProxyServer> proxy, Supplier<TlsSetup> tls, Supplier<X509TrustManager> systemTrust) {
        this.proxy = proxy;
        OkHttpClient.Builder builder = new OkHttpClient.Builder()
                .dispatcher(unlimitedDispatcher())
                .connectionPool(new ConnectionPool(IDLE_CONNECTIONS, IDLE_SECONDS, TimeUnit.SECONDS))
                // A retry needs a new connection; over HTTP/2 it would share the dead one.
                .protocols(List.of(Protocol.HTTP_1_1))
                .followRedirects(false)
                .connectTimeout(CONNECT_TIMEOUT)
                .readTimeout(Duration.ZERO)
                .writeTimeout(Duration.ZERO)
                .socketFactory(new FirstHopSockets(Socket::new));
        boolean secure = server.getScheme().equalsIgnoreCase("https");
        if (secure) {
            TlsSetup setup = tls.get();
            // The handshake has checked the name already, which need not be the URL's.
            builder.sslSocketFactory(new VerifyingSockets(setup), setup.trust())
                    .hostnameVerifier((host, session) -> true);
        } else {
            builder.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT));
        }
        proxy.ifPresent(via -> route(builder, via, secure, systemTrust));
        client = builder.build();
    }

    /**
     * Interrupting the thread cancels the request, or later the reading of its answer.
     *
     * @param body null for a request without one
     * @param timeout how long the answer may take to begin
     * @throws IllegalArgumentException if a header has a character that HTTP does not allow; the message may quote it
     */
    public HttpAnswer send(
            String method, String url, Map<String, List<String>> headers, byte @Nullable [] body, Duration timeout)
            throws IOException {
        Request.Builder request = new Request.Builder()
                .url(url)
                .method(method, body == null ? null : new OneShotBody(body))
                // Otherwise OkHttp asks for gzip and unpacks it, even if it is what a chart's digest is taken of.
                .header("Accept-Encoding", "identity");
        headers.forEach((name, values) -> {
            request.removeHeader(name);
            values.forEach(value -> request.addHeader(name, value));
        });
        try {
            return HttpAnswer.to(client.newCall(request.build()), timeout);
        } catch (SocketTimeoutException e) {
            closeIdleConnections();
            throw e;
        }
    }

    /** Whatever has forgotten one connection has probably forgotten these too. Requests under way go on. */
    public void closeIdleConnections() {
        client.connectionPool().evictAll();
    }

    /** For the end of an error message; empty without a proxy. */
    public String route() {
        return proxy.map(via -> " (through the proxy " + via + ")").orElse("");
    }

    private static void route(
            OkHttpClient.Builder builder,
            ProxyServer proxy,
            boolean tunnelled,
            Supplier<X509TrustManager> systemTrust) {
        Proxy.Type type = proxy.scheme().startsWith("socks") ? Proxy.Type.SOCKS : Proxy.Type.HTTP;
        builder.proxy(new Proxy(type, InetSocketAddress.createUnresolved(proxy.host(), proxy.port())));
        if (proxy.scheme().equals("https")) {
            VerifyingSockets secure = new VerifyingSockets(TlsSetup.trusting(systemTrust.get()));
            builder.socketFactory(new FirstHopSockets(() -> secure.unconnected(proxy.host())));
        }
        if (proxy.login().isEmpty()) {
            return;
        }
        String login =
                "Basic " + Base64.getEncoder().encodeToString(proxy.login().getBytes(UTF_8));
        UnaryOperator<Request> loggedIn =
                request -> request.newBuilder().header(PROXY_LOGIN, login).build();
        if (tunnelled) {
            builder.proxyAuthenticator((route, refusal) ->
                    refusal.request().header(PROXY_LOGIN) == null ? loggedIn.apply(refusal.request()) : null);
        } else {
            builder.addInterceptor(chain -> chain.proceed(loggedIn.apply(chain.request())));
        }
    }

    private static Dispatcher unlimitedDispatcher() {
        Dispatcher dispatcher = new Dispatcher(Executors.newCachedThreadPool(work -> {
            Thread thread = new Thread(work, "berth http");
            thread.setDaemon(true);
            return thread;
        }));
        dispatcher.setMaxRequests(Integer.MAX_VALUE);
        dispatcher.setMaxRequestsPerHost(Integer.MAX_VALUE);
        return dispatcher;
    }

    /** OkHttp would otherwise repeat a write by itself, unseen by whoever must find out whether the first one landed. */
    private static final class OneShotBody extends RequestBody {
        private final byte[] content;

        OneShotBody(byte[] content) {
            this.content = content;
        }

        @Override
        public @Nullable MediaType contentType() {
            return null;
        }

        @Override
        public long contentLength() {
            return content.length;
        }

        @Override
        public void writeTo(BufferedSink sink) throws IOException {
            sink.write(content);
        }

        @Override
        public boolean isOneShot() {
            return true;
        }
    }
}
