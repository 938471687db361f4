package io.jenkins.plugins.berth.engine.chart.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Base64;

/** A user name and password, which never show in text. */
public record Credentials(String username, String password) implements Serializable {
    /** The value of an {@code Authorization} header. */
    public String basic() {
        return "Basic " + Base64.getEncoder().encodeToString((username + ":" + password).getBytes(UTF_8));
    }

    /** Splits {@code user:password}. */
    public static Credentials parse(String pair) {
        int colon = pair.indexOf(':');
        return colon < 0
                ? new Credentials(pair, "")
                : new Credentials(pair.substring(0, colon), pair.substring(colon + 1));
    }

    @Override
    public String toString() {
        return "Credentials[hidden]";
    }
}
