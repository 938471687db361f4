package io.jenkins.plugins.berth.engine.cluster.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Json;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** One request to the API server, and how to speak of it if it fails. */
public final class Request {
    private final String method;
    private final StringBuilder target;
    private final String action;
    private final Map<String, String> headers = new HashMap<>(Map.of("Accept", "application/json"));
    private String contentType = "";
    private String body = "";
    private UnaryOperator<String> redaction = UnaryOperator.identity();
    private boolean repeatable = true;
    private boolean mayHaveLanded;

    /** @param action completes "cannot ...", as in {@code read Deployment prod/shop} */
    public Request(String method, String path, String action) {
        this.method = method;
        this.target = new StringBuilder(path);
        this.action = action;
    }

    /** Keeps a name from changing which path is asked for. */
    public static String segment(String name) {
        if (name.isEmpty() || name.equals(".") || name.equals("..") || name.contains("/")) {
            throw new BerthException("\"" + name + "\" is not a name that Kubernetes allows");
        }
        return encode(name);
    }

    /** An empty value adds nothing. */
    public Request parameter(String name, String value) {
        if (!value.isEmpty()) {
            target.append(target.indexOf("?") < 0 ? '?' : '&')
                    .append(name)
                    .append('=')
                    .append(encode(value));
        }
        return this;
    }

    public Request header(String name, String value) {
        headers.put(name, value);
        return this;
    }

    public Request json(String type, Object value) {
        contentType = type;
        body = Json.write(value, Json.Option.INSERTION_ORDER, Json.Option.RAW);
        return this;
    }

    public Request redactedBy(UnaryOperator<String> filter) {
        redaction = filter;
        return this;
    }

    /** Doing it twice would differ from doing it once. */
    public Request notRepeatable() {
        repeatable = false;
        return this;
    }

    void markMayHaveLanded() {
        mayHaveLanded = true;
    }

    /** An earlier attempt ended in a way that does not tell whether the server acted on it. */
    public boolean mayHaveLanded() {
        return mayHaveLanded;
    }

    boolean isRepeatable() {
        return repeatable;
    }

    boolean canBeSentAgain() {
        return repeatable || !mayHaveLanded;
    }

    boolean isWrite() {
        return !method.equals("GET");
    }

    String method() {
        return method;
    }

    String target() {
        return target.toString();
    }

    public String action() {
        return action;
    }

    Map<String, String> headers() {
        return headers;
    }

    String contentType() {
        return contentType;
    }

    String body() {
        return body;
    }

    String redact(String serverText) {
        return redaction.apply(serverText);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
