package io.jenkins.plugins.berth.engine.chart.web;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** An HTTP client for one operation. Interrupting the thread cancels a download. */
public final class Web {
    public static final String AUTHORIZATION = "Authorization";

    private static final int MAX_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(30);
    private static final int DOWNLOAD_LIMIT_MINUTES = 5;

    private final Map<String, String> environment;
    private final Tls tls;
    private final Map<Optional<URI>, HttpClient> clientsByProxy = new HashMap<>();

    public Web(Map<String, String> environment, Tls tls) {
        this.environment = new HashMap<>(environment);
        this.tls = tls;
    }

    /**
     * Follows redirects. The {@code Authorization} header, or else the user and password in the address, goes only to
     * that address's scheme, host and port.
     */
    public WebResponse get(URI url, Map<String, String> headers) {
        Map<String, String> authorized = new HashMap<>(headers);
        if (url.getUserInfo() != null) {
            authorized.putIfAbsent(
                    AUTHORIZATION, Credentials.parse(url.getUserInfo()).basic());
        }
        Map<String, String> anonymous = new HashMap<>(headers);
        anonymous.remove(AUTHORIZATION);
        URI current = url;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            WebResponse response =
                    send(current, HttpRequest.newBuilder(), Urls.sameOrigin(url, current) ? authorized : anonymous);
            if (!REDIRECTS.contains(response.status())
                    || response.header("Location").isEmpty()) {
                return response;
            }
            URI next = Urls.resolve(current, response.header("Location"));
            if (Urls.isHttps(current) && !Urls.isHttps(next)) {
                throw failure(url, "it redirects from HTTPS to plain HTTP");
            }
            current = next;
        }
        throw failure(url, "more than " + MAX_REDIRECTS + " redirects");
    }

    /** Posts an encoded form. No redirect is followed, since the form may hold a secret. */
    public WebResponse post(URI url, String form) {
        return send(
                url,
                HttpRequest.newBuilder().POST(HttpRequest.BodyPublishers.ofString(form)),
                Map.of("Content-Type", "application/x-www-form-urlencoded"));
    }

    /** Sends content with POST or PUT. No redirect is followed. */
    public WebResponse upload(String method, URI url, Map<String, String> headers, byte[] content) {
        Map<String, String> authorized = new HashMap<>(headers);
        if (url.getUserInfo() != null) {
            authorized.putIfAbsent(
                    AUTHORIZATION, Credentials.parse(url.getUserInfo()).basic());
        }
        return send(
                url,
                HttpRequest.newBuilder().method(method, HttpRequest.BodyPublishers.ofByteArray(content)),
                authorized);
    }

    private WebResponse send(URI url, HttpRequest.Builder request, Map<String, String> headers) {
        Optional<URI> proxy = Proxies.of(url, environment);
        try {
            // A proxy is sent the whole address, so the password is taken out of it.
            request.uri(URI.create(url.toString().replaceFirst("//[^/?#]*@", "//")))
                    .header("User-Agent", "Berth");
            headers.forEach(request::header);
        } catch (IllegalArgumentException e) {
            throw failure(url, "a token holds a character that HTTP does not allow");
        }
        proxy.map(URI::getUserInfo)
                .ifPresent(user -> request.header(
                        "Proxy-Authorization", Credentials.parse(user).basic()));
        CompletableFuture<HttpResponse<byte[]>> answer =
                clientsByProxy.computeIfAbsent(proxy, this::client).sendAsync(request.build(), LimitedBody::new);
        try {
            return new WebResponse(answer.get(DOWNLOAD_LIMIT_MINUTES, TimeUnit.MINUTES));
        } catch (ExecutionException e) {
            throw failure(
                    url,
                    describe(e)
                            + proxy.map(via -> " (through the proxy " + Urls.shown(via) + ")")
                                    .orElse(""));
        } catch (TimeoutException e) {
            throw failure(url, "it took longer than the limit of " + DOWNLOAD_LIMIT_MINUTES + " minutes");
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        } finally {
            answer.cancel(true);
        }
    }

    private HttpClient client(Optional<URI> proxy) {
        HttpClient.Builder client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECT_LIMIT);
        proxy.ifPresent(via -> client.proxy(ProxySelector.of(new InetSocketAddress(via.getHost(), Urls.port(via)))));
        if (!tls.equals(Tls.DEFAULT)) {
            client.sslContext(TlsContexts.of(tls));
        }
        return client.build();
    }

    private static String describe(Throwable failure) {
        Throwable root = failure;
        boolean connecting = false;
        boolean securing = false;
        while (root.getCause() != null) {
            root = root.getCause();
            connecting |= root instanceof ConnectException;
            securing |= root instanceof SSLException;
        }
        if (connecting) {
            return root instanceof UnresolvedAddressException ? "the host is unknown" : "cannot connect";
        }
        String message = Objects.requireNonNullElse(root.getMessage(), "the connection broke");
        if (securing) {
            return root instanceof GeneralSecurityException
                    ? "the server's certificate is not trusted (" + message + "); name its authority with --ca-file"
                    : "TLS failed (" + message + "); a registry without TLS needs --plain-http";
        }
        return message;
    }

    static BerthException failure(URI url, String cause) {
        return new BerthException("cannot download " + Urls.shown(url) + ": " + cause);
    }
}
