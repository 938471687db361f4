package io.jenkins.plugins.berth.engine.chart.web;

import io.jenkins.plugins.berth.engine.BerthException;
import java.net.URI;
import java.net.URISyntaxException;

/** Reads, compares and shows the addresses of downloads. */
public final class Urls {
    private Urls() {}

    public static boolean isHttp(String text) {
        return text.regionMatches(true, 0, "http://", 0, 7) || text.regionMatches(true, 0, "https://", 0, 8);
    }

    /** Reads an HTTP or HTTPS address, and refuses any other. */
    public static URI parse(String text) {
        URI url = reference(text);
        if (!isHttp(text) || url.getHost() == null) {
            throw new BerthException(shown(text) + " is not an http:// or https:// address with a valid host name");
        }
        return url;
    }

    /** Follows a link, which may be relative. */
    public static URI resolve(URI base, String link) {
        String target = link.startsWith("?") ? base.getRawPath() + link : link;
        return parse(base.resolve(reference(target)).toString());
    }

    /** Whether scheme, host and port agree: the test for passing credentials on. */
    public static boolean sameOrigin(URI left, URI right) {
        return left.getScheme().equalsIgnoreCase(right.getScheme())
                && left.getHost().equalsIgnoreCase(right.getHost())
                && port(left) == port(right);
    }

    public static boolean isHttps(URI url) {
        return url.getScheme().equalsIgnoreCase("https");
    }

    /** The address without its user, password and query, any of which may be a secret. */
    public static String shown(Object url) {
        return url.toString()
                .replaceFirst("(?s)//[^/]*@|//[^/@]*:[^/@\\d].*@", "//")
                .replaceFirst("(?s)\\?.*", "");
    }

    static int port(URI url) {
        return url.getPort() >= 0 ? url.getPort() : isHttps(url) ? 443 : 80;
    }

    private static URI reference(String text) {
        try {
            return new URI(text.replace(" ", "%20"));
        } catch (URISyntaxException e) {
            throw new BerthException(shown(text) + " is not a valid address: " + e.getReason());
        }
    }
}
