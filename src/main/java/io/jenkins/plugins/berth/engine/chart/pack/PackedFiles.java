package io.jenkins.plugins.berth.engine.chart.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.pack.internal.Sha256;
import io.jenkins.plugins.berth.engine.format.Utf8;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** The files that {@code helm package} stores of a chart, in its order and by their paths below the top folder. */
final class PackedFiles {
    /** One time for all files makes archives reproducible. It is not zero, of which tar would warn. */
    private static final FileTime MODIFIED = FileTime.from(Instant.parse("2000-01-01T00:00:00Z"));

    private final Map<String, byte[]> files = new LinkedHashMap<>();

    PackedFiles(Chart chart) {
        add(chart, "");
    }

    private void add(Chart chart, String folder) {
        Map<String, Object> metadata = chart.metadata().toMap();
        boolean legacy = "v1".equals(metadata.get("apiVersion"));
        if (legacy) {
            // These are in requirements.yaml, which such a chart keeps among its other files.
            metadata.remove("dependencies");
        }
        files.put(folder + "Chart.yaml", Yaml.write(metadata).getBytes(UTF_8));
        if (!legacy) {
            chart.lock()
                    .ifPresent(lock -> files.put(
                            folder + "Chart.lock", Yaml.write(lock.toMap()).getBytes(UTF_8)));
        }
        Stream.of(
                        chart.valuesFile().stream(),
                        chart.schema().stream(),
                        chart.templates().stream(),
                        chart.files().stream())
                .flatMap(Function.identity())
                .forEach(file -> files.put(folder + file.name(), file.data()));
        for (Chart subchart : chart.subcharts()) {
            // Two versions of one chart would overwrite each other in a folder of its name.
            boolean alone = chart.subcharts().stream()
                            .filter(other -> other.name().equals(subchart.name()))
                            .count()
                    == 1;
            add(subchart, folder + "charts/" + (alone ? subchart.name() : subchart.toString()) + "/");
        }
    }

    /** The digest of what {@code sha256sum} prints for the files, in the order of their names. */
    String digest() {
        StringBuilder listing = new StringBuilder();
        for (String name : files.keySet().stream().sorted(Utf8::compare).toList()) {
            listing.append(Sha256.hex(Sha256.of(Objects.requireNonNull(files.get(name)))))
                    .append("  ")
                    .append(name)
                    .append('\n');
        }
        return Sha256.of(listing.toString().getBytes(UTF_8));
    }

    byte[] archive(String topFolder) {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(archive), UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            tar.setAddPaxHeadersForNonAsciiNames(true);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(topFolder + "/" + file.getKey());
                entry.setSize(file.getValue().length);
                entry.setLastModifiedTime(MODIFIED);
                tar.putArchiveEntry(entry);
                tar.write(file.getValue());
                tar.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return archive.toByteArray();
    }
}
