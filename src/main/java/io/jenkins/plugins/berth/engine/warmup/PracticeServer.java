package io.jenkins.plugins.berth.engine.warmup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.format.Json;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.SSLServerSocket;

/**
 * Serves {@link PracticeObjects} on loopback, to nobody but the holder of its certificate's key. The JDK's own HTTP
 * server would stall each answer for 40 ms unless a property of the whole JVM were changed.
 */
final class PracticeServer implements AutoCloseable {
    private final ThrowawayCertificate identity;
    private final SSLServerSocket listener;
    private final PracticeObjects objects = new PracticeObjects();
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();

    PracticeServer(ThrowawayCertificate identity) throws IOException {
        this.identity = identity;
        listener = (SSLServerSocket) identity.tls()
                .context()
                .getServerSocketFactory()
                .createServerSocket(0, 0, InetAddress.getLoopbackAddress());
        listener.setNeedClientAuth(true);
        start(this::accept);
    }

    String kubeconfig() {
        String host = listener.getInetAddress().getHostAddress();
        String certificate = base64(identity.certificate());
        return """
                apiVersion: v1
                kind: Config
                current-context: practice
                clusters:
                - name: practice
                  cluster:
                    server: "https://%s:%s"
                    tls-server-name: %s
                    certificate-authority-data: %s
                users:
                - name: practice
                  user: {client-certificate-data: %s, client-key-data: %s}
                contexts:
                - name: practice
                  context: {cluster: practice, user: practice}
                """
                .formatted(
                        host.contains(":") ? "[" + host + "]" : host,
                        listener.getLocalPort(),
                        ThrowawayCertificate.NAME,
                        certificate,
                        certificate,
                        base64(identity.key()));
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket connection : connections) {
            connection.close();
        }
    }

    private void accept() {
        try {
            while (true) {
                Socket connection = listener.accept();
                connections.add(connection);
                start(() -> serve(connection));
            }
        } catch (IOException closed) {
            // The practice is over.
        }
    }

    private void serve(Socket connection) {
        try (connection;
                BufferedReader in =
                        new BufferedReader(new InputStreamReader(connection.getInputStream(), ISO_8859_1))) {
            connection.setTcpNoDelay(true);
            for (String request = in.readLine(); request != null; request = in.readLine()) {
                connection.getOutputStream().write(answer(request.split(" "), in));
            }
        } catch (IOException left) {
            // A client hangs up on a watch.
        }
    }

    private byte[] answer(String[] request, BufferedReader in) throws IOException {
        Map<String, String> headers = new HashMap<>();
        for (String line = in.readLine(); line != null && !line.isEmpty(); line = in.readLine()) {
            String[] header = line.split(": ", 2);
            headers.put(header[0], header[1]);
        }
        char[] body = new char[Integer.parseInt(headers.getOrDefault("Content-Length", "0"))];
        for (int at = 0; at < body.length; at++) {
            body[at] = (char) in.read();
        }
        if (request[1].contains("watch=true")) {
            return "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n".getBytes(UTF_8);
        }
        Optional<Map<String, Object>> found = objects.answer(request[0], request[1], new String(body));
        // In chunks and, if asked, compressed, as a real one sends large answers.
        boolean compressed = "gzip".equals(headers.get("Accept-Encoding"));
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try (OutputStream out = compressed ? new GZIPOutputStream(content) : content) {
            out.write(Json.write(found.orElse(Map.of("kind", "Status", "reason", "NotFound")))
                    .getBytes(UTF_8));
        }
        return ("HTTP/1.1 " + (found.isPresent() ? "200 OK" : "404 Not Found")
                        + (compressed ? "\r\nContent-Encoding: gzip" : "") + "\r\nTransfer-Encoding: chunked\r\n\r\n"
                        + Integer.toHexString(content.size()) + "\r\n" + content.toString(ISO_8859_1) + "\r\n0\r\n\r\n")
                .getBytes(ISO_8859_1);
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    private static void start(Runnable work) {
        Thread thread = new Thread(work, "berth warm-up server");
        thread.setDaemon(true);
        thread.start();
    }
}
