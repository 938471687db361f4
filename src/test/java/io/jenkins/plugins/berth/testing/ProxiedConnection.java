package io.jenkins.plugins.berth.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.testing.FaultyProxy.Fate;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One client connection of a {@link FaultyProxy}. Requests are read as HTTP/1.1; answers pass as bytes. */
final class ProxiedConnection {
    private static final Pattern CONTENT_LENGTH = Pattern.compile("(?im)^content-length: *(\\d+)");

    private final FaultyProxy proxy;
    private final Socket client;
    private volatile Socket server;
    private volatile Fate.LoseAnswer losing;

    ProxiedConnection(FaultyProxy proxy, Socket client) {
        this.proxy = proxy;
        this.client = client;
    }

    static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "faulty proxy");
        thread.setDaemon(true);
        thread.start();
    }

    static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // It is of no more use either way.
        }
    }

    void serve() {
        try {
            client.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(client.getInputStream());
            while (serveRequest(in)) {
                client.getOutputStream().flush();
            }
        } catch (IOException e) {
            // One side hung up.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            close();
            // An answer that is to be lost must still be awaited.
            if (server != null && losing == null) {
                closeQuietly(server);
            }
        }
    }

    void close() {
        closeQuietly(client);
    }

    private boolean serveRequest(InputStream in) throws IOException, InterruptedException {
        String head = readHead(in);
        Matcher length = CONTENT_LENGTH.matcher(head);
        byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
        proxy.heard(head, body);
        String[] words = head.split(" ", 3);
        // A deletion says in its body what other writes say in their query.
        boolean dryDeletion = words[0].equals("DELETE") && new String(body, UTF_8).contains("\"dryRun\"");
        Fate fate = proxy.decide(
                new FaultyProxy.Call(words[0], words[1] + (dryDeletion ? "?dryRun=All" : ""), body.length));
        if (fate instanceof Fate.Drop) {
            return false;
        }
        if (fate instanceof Fate.Hang hang) {
            client.getOutputStream().write(hang.answerSoFar().getBytes(UTF_8));
            return true;
        }
        if (fate instanceof Fate.Answer answer) {
            String text = "HTTP/1.1 " + answer.status() + " Fault\r\nContent-Type: application/json\r\nContent-Length: "
                    + answer.body().getBytes(UTF_8).length + "\r\n\r\n" + answer.body();
            client.getOutputStream().write(text.getBytes(UTF_8));
            return true;
        }
        if (fate instanceof Fate.LoseAnswer lose) {
            losing = lose;
        }
        if (server == null) {
            server = proxy.connectToServer();
            server.setTcpNoDelay(true);
            inBackground(this::passAnswers);
        }
        server.getOutputStream().write(head.getBytes(ISO_8859_1));
        server.getOutputStream().write(body);
        return true;
    }

    private void passAnswers() {
        byte[] buffer = new byte[32 * 1024];
        try (Socket from = server) {
            InputStream in = from.getInputStream();
            for (int count = in.read(buffer); count >= 0 && losing == null; count = in.read(buffer)) {
                client.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException e) {
            // One side hung up.
        } finally {
            if (losing != null) {
                losing.afterwards().run();
            }
            close();
        }
    }

    private static String readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString();
    }
}
