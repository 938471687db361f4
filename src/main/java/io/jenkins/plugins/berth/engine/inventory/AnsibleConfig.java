package io.jenkins.plugins.berth.engine.inventory;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The settings of {@code ansible.cfg}, and the variables over them, that say which hosts there are and how to log in. */
public final class AnsibleConfig implements Serializable {
    public static final AnsibleConfig NONE = new AnsibleConfig(Map.of());

    private static final long serialVersionUID = 1L;
    private static final String FILE = "ansible.cfg";
    private static final Pattern SECTION = Pattern.compile("\\[(.+)].*");
    private static final Pattern ASSIGNMENT = Pattern.compile("([^=:]+)[=:](.*)");
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:\\{(\\w+)}|(\\w+))");

    private enum Key {
        INVENTORY,
        REMOTE_USER,
        REMOTE_PORT,
        PRIVATE_KEY_FILE
    }

    private final HashMap<Key, String> settings;

    private AnsibleConfig(Map<Key, String> settings) {
        this.settings = new HashMap<>(settings);
    }

    /** What Ansible would use if it were started in that folder. */
    public static AnsibleConfig of(Path folder, Map<String, String> environment, Events events) {
        return of(folder, environment, file -> true, events);
    }

    /** The same, as if only the permitted files existed. */
    public static AnsibleConfig of(
            Path folder, Map<String, String> environment, Predicate<Path> permitted, Events events) {
        Map<Key, String> settings = new HashMap<>();
        places(folder, environment, events)
                .filter(file -> Files.isRegularFile(file) && Files.isReadable(file) && permitted.test(file))
                .findFirst()
                .ifPresent(file -> defaultsIn(Source.read(file))
                        .forEach((key, value) ->
                                settings.put(key, resolved(key, value, file.resolveSibling(""), environment))));
        for (Key key : Key.values()) {
            String value = environment.getOrDefault("ANSIBLE_" + key, "");
            if (!value.isEmpty()) {
                settings.put(key, resolved(key, value, folder, environment));
            }
        }
        return new AnsibleConfig(settings);
    }

    /** The inventory to use when none is named. */
    public Optional<Path> inventory() {
        Optional<String> sources = get(Key.INVENTORY);
        if (sources.filter(text -> text.contains(",") && !Files.exists(Path.of(text)))
                .isPresent()) {
            throw new BerthException(
                    "Ansible is configured with several inventories; name one, or put them in a folder");
        }
        return sources.map(Path::of);
    }

    public Optional<String> user() {
        return get(Key.REMOTE_USER);
    }

    public Optional<String> port() {
        return get(Key.REMOTE_PORT);
    }

    public Optional<String> privateKeyFile() {
        return get(Key.PRIVATE_KEY_FILE);
    }

    private Optional<String> get(Key key) {
        return Optional.ofNullable(settings.get(key));
    }

    private static Stream<Path> places(Path folder, Map<String, String> environment, Events events) {
        List<Path> places = new ArrayList<>();
        if (environment.containsKey("ANSIBLE_CONFIG")) {
            Path named = folder.resolve(expanded(environment.getOrDefault("ANSIBLE_CONFIG", ""), environment));
            places.add(Files.isDirectory(named) ? named.resolve(FILE) : named);
        }
        Path own = folder.resolve(FILE);
        if (!isWorldWritable(folder)) {
            places.add(own);
        } else if (Files.exists(own) && places.stream().noneMatch(Files::exists)) {
            events.warning(own + " is ignored, as by Ansible, since anybody may write to its folder");
        }
        places.add(Path.of(expanded("~/." + FILE, environment)));
        places.add(Path.of(File.separator, "etc", "ansible", FILE));
        return places.stream();
    }

    private static boolean isWorldWritable(Path folder) {
        try {
            return Files.getPosixFilePermissions(folder.toAbsolutePath()).contains(PosixFilePermission.OTHERS_WRITE);
        } catch (IOException | UnsupportedOperationException noSuchPermission) {
            return false;
        }
    }

    /** Python's configparser, as Ansible sets it up: only {@code ;} starts a comment inside a line. */
    private static Map<Key, String> defaultsIn(Source source) {
        Map<Key, String> found = new HashMap<>();
        String section = "";
        int keyIndent = Integer.MAX_VALUE;
        int number = 0;
        for (String raw : source.text().lines().toList()) {
            number++;
            String line = raw.replaceFirst("\\s;.*", "").strip();
            int indent = raw.length() - raw.stripLeading().length();
            Matcher header = SECTION.matcher(line);
            Matcher assignment = ASSIGNMENT.matcher(line);
            // A line that is indented further continues a value; none of those read here has several lines.
            if (IniInventory.isComment(line) || indent > keyIndent) {
                continue;
            }
            if (header.matches()) {
                section = header.group(1);
                keyIndent = Integer.MAX_VALUE;
            } else if (section.isEmpty() || !assignment.matches()) {
                throw source.at(number)
                        .error(section.isEmpty() ? "expected a section, such as [defaults]" : "expected name = value");
            } else {
                keyIndent = indent;
                String value = assignment.group(2).strip().replaceFirst("^([\"'])(.*)\\1$", "$2");
                for (Key key : Key.values()) {
                    if (section.equals("defaults")
                            && key.name().equalsIgnoreCase(assignment.group(1).strip())
                            && !value.isEmpty()) {
                        Source.requireUtf8(value, source.at(number));
                        if (key == Key.REMOTE_PORT && !value.matches("\\d{1,5}")) {
                            throw source.at(number)
                                    .error("remote_port must be a number; only ; starts a comment after a value");
                        }
                        found.put(key, value);
                    }
                }
            }
        }
        return found;
    }

    private static String resolved(Key key, String value, Path base, Map<String, String> environment) {
        boolean path = key == Key.INVENTORY || key == Key.PRIVATE_KEY_FILE;
        return path ? base.resolve(expanded(value, environment)).normalize().toString() : value;
    }

    private static String expanded(String path, Map<String, String> environment) {
        String text = VARIABLE.matcher(path)
                .replaceAll(match -> Matcher.quoteReplacement(
                        environment.getOrDefault(match.group(match.group(1) == null ? 2 : 1), match.group())));
        return text.startsWith("~/")
                ? environment.getOrDefault("HOME", System.getProperty("user.home")) + text.substring(1)
                : text;
    }
}
