package io.jenkins.plugins.berth.cli.operator.internal.watches;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the playbooks and roles that a watches file names: where ansible-operator looks, then beside the file. */
public final class AutomationSearch {
    private final List<Path> homes;
    private final Map<String, String> environment;

    public AutomationSearch(Path watchesFile, Map<String, String> environment) {
        this.homes = Stream.of(Path.of(""), watchesFile.resolveSibling(""))
                .map(home -> home.toAbsolutePath().normalize())
                .distinct()
                .toList();
        this.environment = environment;
    }

    /** The {@code roles} folders that playbooks may import from without any setting. */
    public List<Path> roleFolders() {
        return homes.stream()
                .map(home -> home.resolve("roles"))
                .filter(Files::isDirectory)
                .toList();
    }

    Automation playbook(YamlPlace name) {
        List<Path> places =
                homes.stream().map(home -> home.resolve(name.string())).toList();
        return new Automation.Playbook(first(places, Files::isRegularFile, name, "playbook"));
    }

    Automation role(YamlPlace name) {
        String role = name.string();
        List<Path> places = new ArrayList<>();
        String[] parts = role.split("\\.");
        if (parts.length == 3 && !role.contains("/")) {
            String usual = "/usr/share/ansible/collections:" + environment.get("HOME") + "/.ansible/collections";
            folders("ANSIBLE_COLLECTIONS_PATH", usual)
                    .map(folder ->
                            folder.resolve(Path.of("ansible_collections", parts[0], parts[1], "roles", parts[2])))
                    .forEach(places::add);
        }
        folders("ANSIBLE_ROLES_PATH", "").forEach(folder -> {
            places.add(folder.resolve(role));
            places.add(folder.resolve("roles").resolve(role));
        });
        homes.forEach(home -> places.add(home.resolve("roles").resolve(role)));
        homes.forEach(home -> places.add(home.resolve(role)));
        return new Automation.Role(first(places, Files::isDirectory, name, "role"));
    }

    private Stream<Path> folders(String variable, String byDefault) {
        return Arrays.stream(environment.getOrDefault(variable, byDefault).split(":"))
                .filter(folder -> !folder.isEmpty())
                .map(Path::of);
    }

    private static Path first(List<Path> places, Predicate<Path> exists, YamlPlace name, String what) {
        return places.stream()
                .filter(exists)
                .findFirst()
                .map(found -> found.toAbsolutePath().normalize())
                .orElseThrow(() -> name.error("the " + what + " " + name.string() + " is not at "
                        + places.stream().map(Path::toString).distinct().collect(Collectors.joining(" or "))));
    }
}
