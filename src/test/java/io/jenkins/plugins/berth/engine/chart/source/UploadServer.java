package io.jenkins.plugins.berth.engine.chart.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import io.jenkins.plugins.berth.engine.chart.web.Credentials;
import io.jenkins.plugins.berth.testing.WebServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps what the user "me" uploads for the chart db-1.0.0, by PUT below /raw or as ChartMuseum's tenant "team". */
public final class UploadServer implements AutoCloseable {
    private final WebServer server = WebServer.start();
    private final Map<String, byte[]> files = new ConcurrentHashMap<>();

    public UploadServer() {
        for (String file : List.of("db-1.0.0.tgz", "db-1.0.0.tgz.prov")) {
            String kept = "/team/charts/" + file;
            server.route("/raw/" + file, exchange -> handle(exchange, "PUT", "/raw/" + file));
            server.route(kept, exchange -> handle(exchange, "", kept));
            server.route(
                    file.endsWith(".prov") ? "/api/team/prov" : "/api/team/charts",
                    exchange -> handle(exchange, "POST", kept));
        }
    }

    private void handle(HttpExchange exchange, String uploadMethod, String file) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        if (!new Credentials("me", "hunter2")
                .basic()
                .equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            WebServer.answer(exchange, 401, new byte[0]);
        } else if (exchange.getRequestMethod().equals("GET")) {
            WebServer.answer(exchange, files.containsKey(file) ? 200 : 404, files.getOrDefault(file, new byte[0]));
        } else if (!exchange.getRequestMethod().equals(uploadMethod)) {
            WebServer.answer(exchange, 405, new byte[0]);
        } else if (uploadMethod.equals("POST")
                && files.containsKey(file)
                && exchange.getRequestURI().getQuery() == null) {
            WebServer.answer(exchange, 409, "{\"error\":\"file already exists\"}".getBytes(UTF_8));
        } else {
            files.put(file, body);
            WebServer.answer(exchange, 201, new byte[0]);
        }
    }

    public String url(String path) {
        return server.url(path);
    }

    public Map<String, byte[]> files() {
        return files;
    }

    @Override
    public void close() {
        server.close();
    }
}
