package io.jenkins.plugins.berth.engine.chart.manifests.internal;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.web.Tls;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import io.jenkins.plugins.berth.engine.chart.web.Web;
import io.jenkins.plugins.berth.engine.format.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Finds the manifests that a name stands for, as {@code kubectl apply -f} does. */
public final class ManifestSources {
    private final ManifestSet manifests;
    private final UserFiles files;
    private final boolean recursive;
    private final Events events;
    private final Set<Path> seen = new HashSet<>();

    public ManifestSources(ManifestSet manifests, boolean recursive, Events events) {
        this.manifests = manifests;
        this.files = manifests.files();
        this.recursive = recursive;
        this.events = events;
    }

    public void add(String name, InputStream standardInput, Map<String, String> environment) {
        if (name.equals("-")) {
            try {
                add("standard input", UserFiles.limited(standardInput, "standard input"));
            } catch (IOException e) {
                throw new BerthException("cannot read standard input: " + e.getMessage(), e);
            }
        } else if (Urls.isHttp(name)) {
            add(
                    Urls.shown(name),
                    new Web(environment, Tls.DEFAULT)
                            .get(Urls.parse(name), Map.of())
                            .body());
        } else {
            List<Path> found = find(name);
            if (found.isEmpty()) {
                throw new BerthException(
                        name + ": no such file, and no directory or match with a .yaml, .yml or .json file");
            }
            found.stream().filter(seen::add).forEach(file -> add(files.shown(file), files.bytes(file)));
        }
    }

    private void add(String name, byte[] bytes) {
        manifests.add(name, Utf8.decode(bytes, name));
    }

    private List<Path> find(String name) {
        List<Path> found = new ArrayList<>();
        boolean named = UserFiles.existing(files.home(), name).isPresent();
        for (Path match : files.matching(files.home(), name)) {
            if (Files.isDirectory(match)) {
                List<Path> all = files.tree(match).stream()
                        .filter(ManifestSources::isManifest)
                        .toList();
                List<Path> read = all.stream()
                        .filter(file -> recursive || match.equals(file.getParent()))
                        .toList();
                if (named && read.size() < all.size()) {
                    events.warning("the directories below " + files.shown(match) + " hold manifests too, which are"
                            + " left out unless it is read recursively");
                }
                found.addAll(read);
            } else if (named || isManifest(match)) {
                found.add(match);
            }
        }
        return found;
    }

    private static boolean isManifest(Path file) {
        String name = UserFiles.name(file).toLowerCase(Locale.ROOT);
        return name.matches("[^.].*\\.(yaml|yml|json)") && !Files.isDirectory(file);
    }
}
