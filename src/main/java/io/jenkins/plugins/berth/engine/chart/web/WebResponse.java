package io.jenkins.plugins.berth.engine.chart.web;

import io.jenkins.plugins.berth.engine.format.Utf8;
import java.net.URI;
import java.net.http.HttpResponse;

/** The answer that ends a chain of redirects. */
public final class WebResponse {
    private final HttpResponse<byte[]> response;

    WebResponse(HttpResponse<byte[]> response) {
        this.response = response;
    }

    /** The address that answered. */
    public URI url() {
        return response.uri();
    }

    public int status() {
        return response.statusCode();
    }

    /** A header's value, or the empty string. */
    public String header(String name) {
        return response.headers().firstValue(name).orElse("");
    }

    /** The body of a successful answer; any other becomes an error. */
    public byte[] body() {
        if (status() == 200) {
            return response.body();
        }
        String meaning =
                switch (status()) {
                    case 401 -> " (credentials are missing or wrong)";
                    case 403 -> " (access is denied)";
                    case 404 -> " (not found)";
                    case 407 -> " (the proxy wants credentials)";
                    case 429 -> " (too many requests)";
                    default -> "";
                };
        throw Web.failure(url(), "HTTP " + status() + meaning);
    }

    /** The body of a successful answer, as text. */
    public String text() {
        return Utf8.decode(body(), Urls.shown(url()));
    }
}
