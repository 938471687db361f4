package io.jenkins.plugins.berth.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real HTTP proxy on loopback, which wants a user and a password. */
public final class Tinyproxy implements AutoCloseable {
    public static final String USER = "ann";
    public static final String PASSWORD = "open-sesame";
    /** Reaches a server on loopback, yet is not exempt from proxies as loopback addresses are. */
    public static final String PROXIED_HOST = "0.0.0.0";

    private final int port;
    private final Path log;
    private final Process process;

    public Tinyproxy(Path directory) throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        log = directory.resolve("tinyproxy.log");
        Path configuration = Files.write(
                directory.resolve("tinyproxy.conf"),
                List.of("Listen 127.0.0.1", "Port " + port, "LogLevel Info", "BasicAuth " + USER + " " + PASSWORD));
        process = Program.TINYPROXY
                .command("-d", "-c", configuration)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Eventually.holds("the proxy to listen", () -> log().contains("Starting main loop") || !process.isAlive());
    }

    public int port() {
        return port;
    }

    public String url() {
        return "http://" + USER + ":" + PASSWORD + "@127.0.0.1:" + port;
    }

    /** Has a line such as {@code CONNECT host:port} for each request. */
    public String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
