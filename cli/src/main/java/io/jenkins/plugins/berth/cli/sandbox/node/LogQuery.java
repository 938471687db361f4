package io.jenkins.plugins.berth.cli.sandbox.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The options of a log request, which the API server has validated already. */
record LogQuery(Map<String, String> options) {
    static LogQuery of(URI uri) {
        Map<String, String> options = new HashMap<>();
        for (String option : Optional.ofNullable(uri.getRawQuery()).orElse("").split("&", -1)) {
            String[] parts = option.split("=", 2);
            options.put(parts[0], URLDecoder.decode(parts[parts.length - 1], UTF_8));
        }
        return new LogQuery(options);
    }

    boolean follows() {
        return isSet("follow");
    }

    ContainerLog.Run run() {
        return isSet("previous") ? ContainerLog.Run.PREVIOUS : ContainerLog.Run.CURRENT;
    }

    int firstLine(int printed) {
        return (int) Math.max(0, printed - number("tailLines").orElse(Long.MAX_VALUE));
    }

    long byteLimit() {
        return number("limitBytes").orElse(Long.MAX_VALUE);
    }

    Instant since(Instant now) {
        return Optional.ofNullable(options.get("sinceTime"))
                .map(Instant::parse)
                .or(() -> number("sinceSeconds").map(now::minusSeconds))
                .orElse(Instant.MIN);
    }

    byte[] format(ContainerLog.Line line) {
        return ((isSet("timestamps") ? line.time() + " " : "") + line.text() + "\n").getBytes(UTF_8);
    }

    private boolean isSet(String name) {
        return Boolean.parseBoolean(options.get(name));
    }

    private Optional<Long> number(String name) {
        return Optional.ofNullable(options.get(name)).map(Long::valueOf);
    }
}
