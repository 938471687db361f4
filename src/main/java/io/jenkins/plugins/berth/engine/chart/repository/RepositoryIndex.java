package io.jenkins.plugins.berth.engine.chart.repository;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.pack.ChartPackage;
import io.jenkins.plugins.berth.engine.chart.pack.internal.Sha256;
import io.jenkins.plugins.berth.engine.chart.pack.internal.WholeFiles;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.semver.Version;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An index.yaml: the versions of each chart in a repository. */
public final class RepositoryIndex {
    private static final Comparator<Tree> NEWEST_FIRST = Comparator.comparing(
            entry -> Version.tryParse(entry.at("version").text()).orElse(null),
            Comparator.nullsLast(Comparator.<Version>reverseOrder()));

    /** How an index is written. */
    public enum Format {
        YAML,
        JSON
    }

    private final Map<String, List<Tree>> charts = new TreeMap<>();

    private RepositoryIndex() {}

    /** The name is for messages. */
    public static RepositoryIndex parse(String text, String name) {
        Map<String, Object> read = Yaml.readMap(text, name);
        if (!read.containsKey("entries")) {
            throw new BerthException(name + " is not the index of a chart repository");
        }
        RepositoryIndex index = new RepositoryIndex();
        Tree.of(read, "entries")
                .map()
                .forEach((chart, versions) -> index.charts.put(
                        chart, new ArrayList<>(Tree.of(versions).items())));
        return index;
    }

    /**
     * Lists the archives in a folder and in the folders directly in it.
     *
     * @param url where the folder will be served; without one the links are relative
     */
    public static RepositoryIndex ofFolder(Path folder, String url, Instant now, Events events) {
        if (!Files.isDirectory(folder)) {
            throw new BerthException("there is no folder " + folder);
        }
        RepositoryIndex index = new RepositoryIndex();
        List<Path> top = WholeFiles.list(folder);
        for (Path file : Stream.concat(top.stream(), top.stream().flatMap(inner -> WholeFiles.list(inner).stream()))
                .toList()) {
            if (file.toString().endsWith(".tgz") && Files.isRegularFile(file)) {
                String link = folder.relativize(file).toString().replace(File.separatorChar, '/');
                try {
                    index.add(ChartPackage.read(file), url.isEmpty() ? link : url.replaceFirst("/*$", "/") + link, now);
                } catch (CancelledException e) {
                    throw e;
                } catch (BerthException e) {
                    events.warning(link + " is left out of the index: " + e.getMessage());
                }
            }
        }
        return index;
    }

    private void add(ChartPackage archive, String link, Instant now) {
        Map<String, Object> entry = archive.chart().metadata().toMap();
        entry.put("urls", List.of(link));
        entry.put("digest", Sha256.hex(archive.digest()));
        entry.put("created", now.toString());
        charts.computeIfAbsent(archive.chart().name(), name -> new ArrayList<>())
                .add(Tree.of(entry));
    }

    /** Adds the versions of an older index that this one lacks. An index that does not exist has none. */
    public void merge(Path older) {
        WholeFiles.textIfPresent(older)
                .ifPresent(text -> parse(text, older.toString()).charts.forEach((name, entries) -> {
                    List<Tree> own = charts.computeIfAbsent(name, absent -> new ArrayList<>());
                    Set<String> present = own.stream()
                            .map(entry -> entry.at("version").text())
                            .collect(Collectors.toSet());
                    entries.stream()
                            .filter(entry ->
                                    !present.contains(entry.at("version").text()))
                            .forEach(own::add);
                }));
    }

    public void write(Path file, Format format, Instant now) {
        Map<String, Object> entries = new TreeMap<>();
        charts.forEach((name, versions) -> entries.put(
                name, versions.stream().sorted(NEWEST_FIRST).map(Tree::map).toList()));
        Map<String, Object> index = Map.of("apiVersion", "v1", "entries", entries, "generated", now.toString());
        WholeFiles.write(
                file,
                (format == Format.JSON ? Json.write(index, Json.Option.INDENTED) : Yaml.write(index)).getBytes(UTF_8));
    }

    public Set<String> chartNames() {
        return Collections.unmodifiableSet(charts.keySet());
    }

    /** A chart's entries, in the index's order. */
    public List<Tree> versions(String chart) {
        return List.copyOf(charts.getOrDefault(chart, List.of()));
    }
}
