package io.jenkins.plugins.berth.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback HTTP server that answers by path and remembers what it was asked. */
public final class WebServer implements AutoCloseable {
    /** A request: its target as sent, and its headers by their names in lower case. */
    public record Seen(String target, Map<String, String> headers) {}

    private final HttpServer server;
    private final Map<String, HttpHandler> routes = new ConcurrentHashMap<>();
    private final List<Seen> seen = new CopyOnWriteArrayList<>();

    private WebServer(HttpServer server) {
        this.server = server;
        server.createContext("/", this::handle);
        server.start();
    }

    public static WebServer start() {
        try {
            return new WebServer(HttpServer.create(anyLoopbackPort(), 0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The host and port. */
    public String address() {
        return "127.0.0.1:" + port();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public String url(String path) {
        return "http://" + address() + path;
    }

    public WebServer route(String path, HttpHandler handler) {
        routes.put(path, handler);
        return this;
    }

    public WebServer serve(String path, byte[] body) {
        return route(path, exchange -> answer(exchange, 200, body));
    }

    public WebServer serve(String path, String body) {
        return serve(path, body.getBytes(UTF_8));
    }

    public WebServer redirect(String path, String target) {
        return answer(path, 307, "Location", target);
    }

    /** Answers with one header and no body. */
    public WebServer answer(String path, int status, String header, String value) {
        return route(path, exchange -> {
            exchange.getResponseHeaders().add(header, value);
            answer(exchange, status, new byte[0]);
        });
    }

    public static void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }

    public List<Seen> seen() {
        return List.copyOf(seen);
    }

    public List<String> targets() {
        return seen.stream().map(Seen::target).toList();
    }

    /** The Authorization header of each request; empty where there was none. */
    public List<String> authorizations() {
        return seen.stream()
                .map(request -> request.headers().getOrDefault("authorization", ""))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Map<String, String> headers = new HashMap<>();
            exchange.getRequestHeaders()
                    .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.get(0)));
            seen.add(new Seen(exchange.getRequestURI().toString(), headers));
            routes.getOrDefault(exchange.getRequestURI().getPath(), unknown -> answer(unknown, 404, new byte[0]))
                    .handle(exchange);
        }
    }

    private static InetSocketAddress anyLoopbackPort() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    }
}
