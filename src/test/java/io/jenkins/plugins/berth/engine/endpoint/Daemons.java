package io.jenkins.plugins.berth.engine.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The servers that one test starts, each with a log in the test's folder. */
final class Daemons implements AutoCloseable {
    private final Map<Process, Path> logs = new LinkedHashMap<>();

    void start(ProcessBuilder command, Path log) throws IOException {
        logs.put(command.redirectErrorStream(true).redirectOutput(log.toFile()).start(), log);
    }

    void requireAlive() {
        logs.forEach((process, log) -> assertThat(process.isAlive())
                .withFailMessage(() -> "a server ended:\n" + contentOf(log.toFile(), UTF_8))
                .isTrue());
    }

    @Override
    public void close() {
        logs.keySet().forEach(process -> process.destroyForcibly().onExit().join());
    }
}
