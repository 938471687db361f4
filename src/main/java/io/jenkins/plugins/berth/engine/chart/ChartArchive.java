package io.jenkins.plugins.berth.engine.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Reads the files of a packaged chart into memory. Nothing is written to disk, and no link is followed. */
final class ChartArchive {
    private static final int BUFFER_BYTES = 16 * 1024;

    private ChartArchive() {}

    /** @param location the archive's name in messages */
    static List<ChartFile> read(String location, InputStream packed, LoadBudget budget) {
        List<ChartFile> files = new ArrayList<>();
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new Unpacking(location, packed, budget), UTF_8.name())) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                budget.admitEntry(location);
                if (!entry.isDirectory()) {
                    String name = nameInChart(location, entry);
                    budget.checkFileSize(location + ": " + name, entry.getRealSize());
                    if (entry.isSparse()) {
                        budget.admitBytes(location, entry.getRealSize());
                    }
                    byte[] data = tar.readNBytes(LoadBudget.MAX_FILE_BYTES);
                    files.add(new ChartFile(
                            name, data, entry.getLastModifiedTime().toInstant()));
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            String reason = e.getMessage() == null ? "it ends early" : e.getMessage();
            throw new BerthException(location + " is not a chart archive (a gzipped tar file): " + reason, e);
        }
        return files;
    }

    /** The entry's path below the archive's top folder, whose own name does not matter. */
    private static String nameInChart(String location, TarArchiveEntry entry) {
        String path = entry.getName().replace('\\', '/');
        int top = path.indexOf('/');
        Optional<String> name = top < 0 ? Optional.empty() : contained(path.substring(top + 1));
        if (name.isEmpty() || path.startsWith("../")) {
            throw new BerthException(location + ": the entry " + entry.getName() + " lies outside the chart's folder");
        }
        if (entry.isSymbolicLink()) {
            String folder = name.get().substring(0, name.get().lastIndexOf('/') + 1);
            if (entry.getLinkName().startsWith("/")
                    || contained(folder + entry.getLinkName()).isEmpty()) {
                throw new BerthException(location + ": the symbolic link " + entry.getName() + " leaves the chart");
            }
        }
        return name.get();
    }

    /** The path without its . and .. steps, or nothing if it does not lead to something below where it starts. */
    private static Optional<String> contained(String path) {
        if (path.startsWith("/") || path.startsWith(":/", 1)) {
            return Optional.empty();
        }
        Deque<String> steps = new ArrayDeque<>();
        for (String step : path.split("/", -1)) {
            if (step.equals("..")) {
                if (steps.pollLast() == null) {
                    return Optional.empty();
                }
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.addLast(step);
            }
        }
        return steps.isEmpty() ? Optional.empty() : Optional.of(String.join("/", steps));
    }

    /** Charges every unpacked byte, so that oversized headers count as well as files. */
    private static final class Unpacking extends GZIPInputStream {
        private final String location;
        private final LoadBudget budget;

        Unpacking(String location, InputStream packed, LoadBudget budget) throws IOException {
            super(packed, BUFFER_BYTES);
            this.location = location;
            this.budget = budget;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            budget.admitBytes(location, Math.max(count, 0));
            return count;
        }
    }
}
