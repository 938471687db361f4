package io.jenkins.plugins.berth.engine.internal.network;

import io.jenkins.plugins.berth.engine.BerthException;
import java.util.Locale;
import java.util.Map;
import okhttp3.HttpUrl;

/**
 * A proxy's address.
 *
 * @param login {@code user:password}, or empty
 */
public record ProxyServer(String scheme, String host, int port, String login) {
    private static final Map<String, Integer> DEFAULT_PORTS =
            Map.of("http", 80, "https", 443, "socks5", 1080, "socks5h", 1080);

    /** An error names the origin and never quotes the text, which may hold a password. */
    public static ProxyServer parse(String text, String origin) {
        String url = text.contains("://") ? text.strip() : "http://" + text.strip();
        int start = url.indexOf("://") + "://".length();
        String scheme = url.substring(0, url.indexOf("://")).toLowerCase(Locale.ROOT);
        Integer defaultPort = DEFAULT_PORTS.get(scheme);
        // Unlike java.net.URI, this takes a host with an underscore and a password with an at sign.
        HttpUrl parsed = HttpUrl.parse("http://" + url.substring(start));
        if (defaultPort == null || parsed == null) {
            throw new BerthException(
                    origin + " must look like http://host:port, https://host:port or socks5://host:port");
        }
        if (scheme.startsWith("socks") && !parsed.username().isEmpty()) {
            throw new BerthException(origin + " names a SOCKS proxy with a user, which is not supported");
        }
        return new ProxyServer(
                scheme,
                parsed.host(),
                url.matches(".*:\\d+(/[^@]*)?") ? parsed.port() : defaultPort,
                parsed.username().isEmpty() ? "" : parsed.username() + ":" + parsed.password());
    }

    /** Without the login. */
    @Override
    public String toString() {
        return scheme + "://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
