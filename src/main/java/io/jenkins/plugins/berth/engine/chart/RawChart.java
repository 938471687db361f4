package io.jenkins.plugins.berth.engine.chart;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The files of a chart's folder or archive, read within the limits on loading but not yet looked into. */
public final class RawChart {
    private final String prefix;
    private final List<ChartFile> files;
    private final LoadBudget budget;

    private RawChart(String prefix, List<ChartFile> files, LoadBudget budget) {
        this.prefix = prefix;
        this.files = List.copyOf(files);
        this.budget = budget;
    }

    /** Reads a chart's folder or its .tgz file. */
    public static RawChart read(Path path) {
        if (!Files.exists(path)) {
            throw new BerthException("there is no chart at " + path);
        }
        try {
            if (Files.isDirectory(path)) {
                LoadBudget budget = new LoadBudget();
                return new RawChart(path + "/", ChartFolder.read(path, budget), budget);
            }
            try (InputStream packed = Files.newInputStream(path)) {
                return unpack(path.toString(), packed);
            }
        } catch (AccessDeniedException e) {
            throw new BerthException("cannot read " + e.getFile() + ": permission denied", e);
        } catch (IOException e) {
            throw new BerthException("cannot read the chart " + path + ": " + e.getMessage(), e);
        }
    }

    /** Reads a .tgz from memory. The name is for messages. */
    public static RawChart fromArchive(String name, byte[] archive) {
        return unpack(name, new ByteArrayInputStream(archive));
    }

    private static RawChart unpack(String name, InputStream packed) {
        LoadBudget budget = new LoadBudget();
        return new RawChart(name + ": ", ChartArchive.read(name, packed, budget), budget);
    }

    /** No name is absolute or leads out of the chart's folder. */
    public List<ChartFile> files() {
        return files;
    }

    public Optional<ChartFile> file(String name) {
        return files.stream().filter(file -> file.name().equals(name)).reduce((earlier, later) -> later);
    }

    /** What precedes a file's name in the messages of {@link #assemble}. */
    public String prefix() {
        return prefix;
    }

    /** Gives the files their roles. Archives of subcharts count towards the limits again at each call. */
    public Chart assemble() {
        return ChartLayout.assemble(prefix, files, budget);
    }
}
