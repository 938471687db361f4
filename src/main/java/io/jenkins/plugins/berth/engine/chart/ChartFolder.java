package io.jenkins.plugins.berth.engine.chart;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.IgnoreRules.Target;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reads the files of a chart's folder, in name order, following only the links that stay inside the chart. */
final class ChartFolder {
    private static final String LOCAL_REPOSITORY = "file://";

    private final Path shown;
    private final LoadBudget budget;
    private final List<ChartFile> files = new ArrayList<>();
    private final Set<Path> openFolders = new HashSet<>();
    private IgnoreRules ignored = new IgnoreRules(IgnoreRules.FILE_NAME, "");

    private ChartFolder(Path shown, LoadBudget budget) {
        this.shown = shown;
        this.budget = budget;
    }

    static List<ChartFile> read(Path folder, LoadBudget budget) throws IOException {
        if (!Files.exists(folder.resolve(ChartMetadata.FILE_NAME))) {
            throw new BerthException(folder + " is not a chart: it has no " + ChartMetadata.FILE_NAME);
        }
        ChartFolder reader = new ChartFolder(folder, budget);
        Path root = folder.toRealPath();
        if (Files.exists(root.resolve(IgnoreRules.FILE_NAME))) {
            String rules =
                    reader.readControlFile(root, IgnoreRules.FILE_NAME, "").text();
            reader.ignored = new IgnoreRules(reader.location(IgnoreRules.FILE_NAME), rules);
        }
        reader.walk(root, "", root);
        return reader.files;
    }

    /** @param boundary the real folder that links may not leave */
    private void walk(Path folder, String prefix, Path boundary) throws IOException {
        if (!openFolders.add(folder)) {
            throw new BerthException(location(prefix) + ": this symbolic link leads to a folder that contains it");
        }
        Map<String, Path> entries = new TreeMap<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
            for (Path entry : listing) {
                entries.put(prefix + nameOf(entry), entry);
            }
        }
        for (Map.Entry<String, Path> entry : entries.entrySet()) {
            visit(entry.getKey(), entry.getValue(), boundary);
        }
        openFolders.remove(folder);
    }

    /** In an ASCII locale Java garbles other characters of a file's name, but not of its URI. */
    private static String nameOf(Path entry) {
        String name = String.valueOf(entry.getFileName());
        if (name.indexOf('\uFFFD') < 0) {
            return name;
        }
        String path = entry.toUri().getPath().replaceFirst("/$", "");
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private void visit(String name, Path entry, Path boundary) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS);
        boolean folder = attributes.isSymbolicLink() ? Files.isDirectory(entry) : attributes.isDirectory();
        if (ignored.ignores(name, folder ? Target.FOLDER : Target.FILE)) {
            return;
        }
        budget.admitEntry(location(name));
        if (!attributes.isSymbolicLink()) {
            if (folder) {
                walk(entry, name + "/", boundary);
            } else {
                files.add(readFile(name, entry, attributes));
            }
        } else if (folder && isLocalDependency(name, entry)) {
            Path dependency = entry.toRealPath();
            walk(dependency, name + "/", dependency);
        } else if (folder) {
            walk(follow(name, entry, boundary), name + "/", boundary);
        } else {
            Path target = follow(name, entry, boundary);
            files.add(readFile(name, target, Files.readAttributes(target, BasicFileAttributes.class)));
        }
    }

    private Path follow(String name, Path link, Path boundary) throws IOException {
        if (!Files.exists(link)) {
            throw new BerthException(location(name) + ": this symbolic link leads nowhere");
        }
        Path target = link.toRealPath();
        if (!target.startsWith(boundary)) {
            throw new BerthException(location(name) + ": this symbolic link leaves the chart; copy its target into the"
                    + " chart or, if that is a chart, declare it as a file:// dependency");
        }
        return target;
    }

    /** Whether this is a link in charts/ to a chart that its owner names as a file:// dependency anyway. */
    private boolean isLocalDependency(String name, Path link) throws IOException {
        String parent = name.substring(0, name.lastIndexOf('/') + 1);
        if (!("/" + parent).endsWith("/charts/") || !Files.isRegularFile(link.resolve(ChartMetadata.FILE_NAME))) {
            return false;
        }
        Path owner = link.resolveSibling("..").normalize();
        if (!Files.exists(owner.resolve(ChartMetadata.FILE_NAME))) {
            return false;
        }
        String prefix = parent.substring(0, parent.length() - "charts/".length());
        ChartFile requirements = Files.exists(owner.resolve(ChartMetadata.REQUIREMENTS_FILE_NAME))
                ? readControlFile(owner, ChartMetadata.REQUIREMENTS_FILE_NAME, prefix)
                : null;
        ChartMetadata metadata = MetadataFile.read(
                location(prefix) + "/", readControlFile(owner, ChartMetadata.FILE_NAME, prefix), requirements);
        for (Dependency dependency : metadata.dependencies()) {
            if (dependency.repository().startsWith(LOCAL_REPOSITORY)) {
                Path declared = owner.resolve(dependency.repository().substring(LOCAL_REPOSITORY.length()));
                if (Files.exists(declared) && Files.isSameFile(declared, link)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Reads a file that decides how the walk goes, ahead of its turn. */
    private ChartFile readControlFile(Path chart, String name, String prefix) throws IOException {
        Path file = follow(prefix + name, chart.resolve(name), chart);
        return readFile(prefix + name, file, Files.readAttributes(file, BasicFileAttributes.class))
                .renamed(name);
    }

    private ChartFile readFile(String name, Path file, BasicFileAttributes attributes) throws IOException {
        String location = location(name);
        if (!attributes.isRegularFile()) {
            throw new BerthException(location + ": a chart cannot hold a device, pipe or socket");
        }
        budget.checkFileSize(location, attributes.size());
        budget.admitBytes(location, attributes.size());
        return new ChartFile(
                name, Files.readAllBytes(file), attributes.lastModifiedTime().toInstant());
    }

    private String location(String name) {
        return shown + "/" + (name.endsWith("/") ? name.substring(0, name.length() - 1) : name);
    }
}
