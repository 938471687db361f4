package io.jenkins.plugins.berth.engine.chart.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Failure;
import io.jenkins.plugins.berth.engine.Remedy;
import io.jenkins.plugins.berth.engine.UserOption;
import io.jenkins.plugins.berth.engine.internal.network.HttpAnswer;
import io.jenkins.plugins.berth.engine.internal.network.HttpClient;
import io.jenkins.plugins.berth.engine.internal.network.Outage;
import io.jenkins.plugins.berth.engine.internal.network.ProxyRules;
import io.jenkins.plugins.berth.engine.internal.network.Trust;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.net.ssl.X509TrustManager;

/** An HTTP client for one operation. It asks a busy server again. Interrupting the thread cancels a request. */
public final class Web {
    public static final String AUTHORIZATION = "Authorization";

    private static final int MAX_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);
    private static final int SIZE_LIMIT_MIB = 64;
    private static final int ATTEMPTS = 5;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private final Map<String, String> environment;
    private final Tls tls;
    private final Map<String, HttpClient> clientsByOrigin = new ConcurrentHashMap<>();

    public Web(Map<String, String> environment, Tls tls) {
        this.environment = new HashMap<>(environment);
        this.tls = tls;
    }

    /**
     * Follows redirects. The {@code Authorization} header, or else the user and password in the address, goes only to
     * that address's scheme, host and port.
     */
    public WebResponse get(URI url, Map<String, String> headers) {
        Map<String, String> authorized = withLoginOf(url, headers);
        Map<String, String> anonymous = new HashMap<>(headers);
        anonymous.remove(AUTHORIZATION);
        URI current = url;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            WebResponse response =
                    send("GET", current, Urls.sameOrigin(url, current) ? authorized : anonymous, new byte[0]);
            if (!REDIRECTS.contains(response.status())
                    || response.header("Location").isEmpty()) {
                return response;
            }
            URI next = Urls.resolve(current, response.header("Location"));
            if (Urls.isHttps(current) && !Urls.isHttps(next)) {
                throw failure("GET", url, "it redirects from HTTPS to plain HTTP");
            }
            current = next;
        }
        throw failure("GET", url, "more than " + MAX_REDIRECTS + " redirects");
    }

    /** Posts an encoded form. No redirect is followed, since the form may hold a secret. */
    public WebResponse post(URI url, String form) {
        return send("POST", url, Map.of("Content-Type", "application/x-www-form-urlencoded"), form.getBytes(UTF_8));
    }

    /** Sends content with POST or PUT. No redirect is followed. */
    public WebResponse upload(String method, URI url, Map<String, String> headers, byte[] content) {
        return send(method, url, withLoginOf(url, headers), content);
    }

    private static Map<String, String> withLoginOf(URI url, Map<String, String> headers) {
        Map<String, String> authorized = new HashMap<>(headers);
        if (url.getUserInfo() != null) {
            authorized.putIfAbsent(
                    AUTHORIZATION, Credentials.parse(url.getUserInfo()).basic());
        }
        return authorized;
    }

    private WebResponse send(String method, URI url, Map<String, String> headers, byte[] body) {
        HttpClient client = clientsByOrigin.computeIfAbsent(
                url.getScheme() + "://" + url.getHost() + ":" + Urls.port(url), origin -> open(url));
        boolean reads = method.equals("GET") || method.equals("HEAD");
        Map<String, List<String>> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.put("User-Agent", List.of("Berth"));
        headers.forEach((name, value) -> all.put(name, List.of(value)));
        // A proxy is sent the whole address, so the password is taken out of it.
        URI target = URI.create(url.toString().replaceFirst("//[^/?#]*@", "//"));
        for (int attempt = 1; ; attempt++) {
            Duration pause = FIRST_PAUSE.multipliedBy(1L << (attempt - 1));
            try (HttpAnswer answer = client.send(
                    method, target.toString(), all, reads ? null : body, reads ? LONGEST_SILENCE : TIME_LIMIT)) {
                pause = pause.plus(answer.requestedPause());
                if (!isBusy(answer.code()) || attempt == ATTEMPTS || pause.compareTo(LONGEST_PAUSE) > 0) {
                    byte[] content = method.equals("HEAD") ? new byte[0] : content(answer, method, url);
                    return new WebResponse(method, target, answer, content);
                }
            } catch (IllegalArgumentException e) {
                // Its message would quote the header.
                throw failure(method, url, "the address or a token holds a character that HTTP does not allow");
            } catch (IOException e) {
                Outage outage = Outage.of(e);
                if (!reads || attempt >= attemptsAt(outage)) {
                    throw failure(method, url, describe(outage) + client.route(), remedies(outage));
                }
            }
            sleep(pause);
        }
    }

    private static boolean isBusy(int status) {
        return status == 408 || status == 429 || (status >= 500 && status != 501);
    }

    private static int attemptsAt(Outage outage) {
        return switch (outage.kind()) {
            case LOST -> ATTEMPTS;
            case STALLED -> 2;
            default -> 1;
        };
    }

    private static byte[] content(HttpAnswer answer, String method, URI url) throws IOException {
        int limit = SIZE_LIMIT_MIB << 20;
        boolean announcedTooMuch = answer.headers("Content-Length").stream()
                .anyMatch(length -> length.matches("\\d{1,18}") && Long.parseLong(length) > limit);
        byte[] content =
                announcedTooMuch ? new byte[0] : answer.endingWithin(TIME_LIMIT).readNBytes(limit + 1);
        if (announcedTooMuch || content.length > limit) {
            throw failure(method, url, "it is larger than the limit of " + SIZE_LIMIT_MIB + " MiB");
        }
        return content;
    }

    private HttpClient open(URI url) {
        Supplier<X509TrustManager> systemTrust = () -> Trust.system(environment, Path.of(""));
        return new HttpClient(url, ProxyRules.of(url, environment), () -> TlsFiles.read(tls, systemTrust), systemTrust);
    }

    private static void sleep(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            throw CancelledException.after(e);
        }
    }

    private static String describe(Outage outage) {
        return switch (outage.kind()) {
            case UNKNOWN_HOST -> "the host is unknown";
            case NOT_CONNECTED -> "cannot connect";
            case UNTRUSTED -> "the server's certificate is not trusted (" + outage.detail() + ")";
            default -> outage.explanation();
        };
    }

    private static List<Remedy> remedies(Outage outage) {
        return switch (outage.kind()) {
            case UNTRUSTED -> List.of(Remedy.of("name its authority with {}", UserOption.REPOSITORY_CA_FILE));
            case NO_TLS -> List.of(Remedy.of("a registry without TLS needs {}", UserOption.PLAIN_HTTP));
            default -> List.of();
        };
    }

    static BerthException failure(String method, URI url, String cause) {
        return failure(method, url, cause, List.of());
    }

    private static BerthException failure(String method, URI url, String cause, List<Remedy> remedies) {
        String verb = method.equals("GET") ? "download " : method.equals("HEAD") ? "look up " : "upload to ";
        return new BerthException(Failure.of(Failure.Reason.OTHER, "cannot " + verb + Urls.shown(url) + ": " + cause)
                .remediedBy(remedies));
    }
}
