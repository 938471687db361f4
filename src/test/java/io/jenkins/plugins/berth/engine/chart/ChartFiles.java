package io.jenkins.plugins.berth.engine.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** The files of a chart that a test makes up, to be written as a folder or packed. */
public final class ChartFiles {
    private final String name;
    private final Map<String, byte[]> files = new LinkedHashMap<>();

    private ChartFiles(String name) {
        this.name = name;
    }

    /** A chart of API v2 and version 1.0.0, with nothing in it. */
    public static ChartFiles named(String name) {
        return new ChartFiles(name).metadata("");
    }

    /** Replaces what Chart.yaml has beyond the API version, the name and the version. */
    public ChartFiles metadata(String lines) {
        return file("Chart.yaml", "apiVersion: v2\nname: " + name + "\nversion: 1.0.0\n" + lines);
    }

    public ChartFiles values(String yaml) {
        return file("values.yaml", yaml);
    }

    public ChartFiles template(String fileName, String text) {
        return file("templates/" + fileName, text);
    }

    /** Adds a template that prints an expression, as JSON, in a comment. */
    public ChartFiles showing(String expression) {
        return template("show" + files.size() + ".yaml", "# {{ toJson (" + expression + ") }}\n");
    }

    public ChartFiles file(String path, String text) {
        return file(path, text.getBytes(UTF_8));
    }

    public ChartFiles file(String path, byte[] data) {
        files.put(path, data);
        return this;
    }

    public ChartFiles subchart(ChartFiles subchart) {
        subchart.files.forEach((path, data) -> file("charts/" + subchart.name + "/" + path, data));
        return this;
    }

    /** Writes a new folder in this one, and returns it. */
    public Path writeIn(Path parent) {
        try {
            Path folder = Files.createDirectories(parent.resolve(name));
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Path path = folder.resolve(file.getKey());
                Files.createDirectories(path.resolveSibling(""));
                Files.write(path, file.getValue());
            }
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A .tgz of the files, followed by entries without content. */
    public byte[] packed(TarArchiveEntry... more) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(packed), UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(name + "/" + file.getKey());
                entry.setSize(file.getValue().length);
                tar.putArchiveEntry(entry);
                tar.write(file.getValue());
                tar.closeArchiveEntry();
            }
            for (TarArchiveEntry entry : more) {
                tar.putArchiveEntry(entry);
                tar.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    public Chart load() {
        return Chart.fromArchive(name + ".tgz", packed());
    }

    @Override
    public String toString() {
        StringBuilder listing = new StringBuilder();
        files.forEach((path, data) -> listing.append("== " + path + "\n" + new String(data, UTF_8) + "\n"));
        return listing.toString();
    }
}
