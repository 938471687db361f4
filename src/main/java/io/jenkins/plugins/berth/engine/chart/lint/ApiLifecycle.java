package io.jenkins.plugins.berth.engine.chart.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When Kubernetes 1.x deprecates and removes a kind at one API version.
 *
 * @param knownToHelm whether {@code helm lint} warns of it; Helm knows only the types of its own client library
 */
record ApiLifecycle(int deprecated, int removed, String replacement, boolean knownToHelm) {
    private static final Map<String, ApiLifecycle> ALL = read();

    static Optional<ApiLifecycle> of(String apiVersion, String kind) {
        return Optional.ofNullable(ALL.get(apiVersion + " " + kind));
    }

    private static Map<String, ApiLifecycle> read() {
        Map<String, ApiLifecycle> all = new HashMap<>();
        try (InputStream table = Objects.requireNonNull(ApiLifecycle.class.getResourceAsStream("api-lifecycles.txt"))) {
            for (String line : new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .filter(row -> !row.startsWith("#"))
                    .toList()) {
                String[] cells = line.split(" +");
                ApiLifecycle lifecycle = new ApiLifecycle(
                        Integer.parseInt(cells[2]),
                        Integer.parseInt(cells[3]),
                        cells[4].equals("-") ? "" : cells[4],
                        cells[0].equals("helm"));
                Stream.of(cells).skip(5).forEach(kind -> all.put(cells[1] + " " + kind, lifecycle));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Map.copyOf(all);
    }
}
