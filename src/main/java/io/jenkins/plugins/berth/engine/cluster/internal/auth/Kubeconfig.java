package io.jenkins.plugins.berth.engine.cluster.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Kubeconfig files merged as kubectl merges them: the first to define a name or the current context wins. */
public final class Kubeconfig {
    /** A cluster, user or context, with the folder that its relative paths start from. */
    public record Entry(Map<String, Object> settings, Path folder) {
        static final Entry EMPTY = new Entry(Map.of(), Path.of(""));

        public String text(String key) {
            return Tree.of(settings, key).text();
        }
    }

    private final Map<String, Entry> entries = new HashMap<>();
    private final List<String> origins = new ArrayList<>();
    private String currentContext = "";

    /** Reads whichever kubeconfigs the connection stands for, which may be none. */
    static Kubeconfig of(ConnectionSettings connection) {
        Kubeconfig merged = new Kubeconfig();
        LocalFiles files = new LocalFiles(connection);
        Path directory = connection.workingDirectory();
        switch (connection.source()) {
            case KUBECONFIG_TEXT -> merged.add(connection.kubeconfig().getBytes(UTF_8), "kubeconfig", directory);
            case KUBECONFIG_FILE -> merged.add(files, directory.resolve(connection.kubeconfig()));
            case AMBIENT -> {
                files.requireAllowed("the machine's own kubeconfig");
                defaultFiles(connection.environment())
                        .map(directory::resolve)
                        .filter(Files::exists)
                        .forEach(file -> merged.add(files, file));
            }
            case SERVER -> {}
        }
        return merged;
    }

    String currentContext() {
        return currentContext;
    }

    boolean isEmpty() {
        return entries.isEmpty() && currentContext.isEmpty();
    }

    /** The named context, or the current one, or an empty one if there is neither. */
    Entry context(String name) {
        return named("context", name.isEmpty() ? currentContext : name);
    }

    /** The cluster or user that a context refers to. */
    Entry referredToBy(Entry context, String type) {
        return named(type, context.text(type));
    }

    private Entry named(String type, String name) {
        Entry entry = name.isEmpty() ? Entry.EMPTY : entries.get(type + " " + name);
        if (entry == null) {
            String where = origins.isEmpty() ? "no kubeconfig was found" : "it is not in " + String.join(", ", origins);
            throw new BerthException(type + " \"" + name + "\" does not exist: " + where);
        }
        return entry;
    }

    private static Stream<Path> defaultFiles(Map<String, String> environment) {
        String listed = environment.getOrDefault("KUBECONFIG", "");
        if (!listed.isEmpty()) {
            return Arrays.stream(listed.split(File.pathSeparator))
                    .filter(path -> !path.isEmpty())
                    .map(Path::of);
        }
        String home = environment.getOrDefault("HOME", environment.getOrDefault("USERPROFILE", ""));
        return home.isEmpty() ? Stream.of() : Stream.of(Path.of(home, ".kube", "config"));
    }

    private void add(LocalFiles files, Path file) {
        add(
                files.read(file, "kubeconfig"),
                file.toString(),
                file.toAbsolutePath().resolveSibling(""));
    }

    private void add(byte[] content, String origin, Path folder) {
        Map<String, Object> document = parse(content, origin);
        origins.add(origin);
        if (currentContext.isEmpty()) {
            currentContext = Tree.of(document, "current-context").text();
        }
        for (String type : List.of("cluster", "user", "context")) {
            for (Tree item : Tree.of(document, type + "s").items()) {
                entries.putIfAbsent(
                        type + " " + item.at("name").text(),
                        new Entry(item.at(type).map(), folder));
            }
        }
    }

    private static Map<String, Object> parse(byte[] content, String origin) {
        try {
            return Yaml.readMap(new String(content, UTF_8), origin);
        } catch (BerthException e) {
            // The parser's explanation may quote the text, which holds credentials.
            Matcher line = Pattern.compile(Pattern.quote(origin) + ":\\d+").matcher(e.getMessage());
            throw new BerthException(
                    (line.lookingAt() ? line.group() : origin) + ": not a kubeconfig: it must be a valid YAML map");
        }
    }
}
