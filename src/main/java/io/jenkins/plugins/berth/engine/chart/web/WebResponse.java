package io.jenkins.plugins.berth.engine.chart.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.engine.internal.network.HttpAnswer;
import java.net.URI;

/** The answer that ends a chain of redirects. */
public final class WebResponse {

    private final String method;
    private final URI url;
    private final HttpAnswer head;
    private final byte[] content;

    WebResponse(String method, URI url, HttpAnswer head, byte[] content) {
        this.method = method;
        this.url = url;
        this.head = head;
        this.content = content;
    }

    /** The address that answered. */
    public URI url() {
        return url;
    }

    public int status() {
        return head.code();
    }

    /** A header's value, or the empty string. */
    public String header(String name) {
        return head.headers(name).stream().findFirst().orElse("");
    }

    /** The body of a successful answer; any other becomes an error. */
    public byte[] body() {
        if (status() / 100 == 2) {
            return content;
        }
        throw Web.failure(method, url(), outcome());
    }

    /** This answer to an upload, if the server took it; any other becomes an error with the server's own words. */
    public WebResponse accepted() {
        if (status() / 100 == 2) {
            return this;
        }
        String words = header("Content-Type").contains("html")
                ? ""
                : new String(content, UTF_8).replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
        throw new BerthException("cannot upload to " + Urls.shown(url()) + ": " + outcome()
                + (words.isEmpty() ? "" : ": " + words.substring(0, Math.min(words.length(), 300))));
    }

    private String outcome() {
        String meaning =
                switch (status()) {
                    case 401 -> " (credentials are missing or wrong)";
                    case 403 -> " (access is denied)";
                    case 404 -> " (not found)";
                    case 407 -> " (the proxy wants credentials)";
                    case 429 -> " (too many requests)";
                    default -> "";
                };
        return "HTTP " + status() + meaning;
    }

    /** The body of a successful answer, as text. */
    public String text() {
        return Utf8.decode(body(), Urls.shown(url()));
    }
}
