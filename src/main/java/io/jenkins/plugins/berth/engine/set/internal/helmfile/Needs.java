package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which releases wait for which: by their {@code needs}, and by the order of nested Helmfiles. */
public final class Needs {
    private final Map<Release, List<Release>> named = new HashMap<>();
    private final Map<Release, List<Release>> all = new LinkedHashMap<>();
    /** The length of the longest chain of needs below each. */
    private final Map<Release, Integer> depths = new HashMap<>();

    /** Refuses a need that names no release, and a cycle. */
    public Needs(List<Helmfiles.Found> found) {
        Map<List<String>, List<Release>> byKey =
                found.stream().map(Helmfiles.Found::release).collect(Collectors.groupingBy(Release::key));
        for (Helmfiles.Found each : found) {
            Release release = each.release();
            List<Release> needs = new ArrayList<>();
            for (YamlNode need : release.spec().nodes("needs")) {
                List<Release> candidates = byKey.getOrDefault(release.keyOf(need.text()), List.of());
                List<Release> inFile = candidates.stream()
                        .filter(other ->
                                other.state().file().equals(release.state().file()))
                        .toList();
                if (candidates.isEmpty()) {
                    throw need.error(release + " needs " + need.text() + ", but there is no such release"
                            + namesakes(need.text(), found));
                }
                needs.addAll(inFile.isEmpty() ? candidates : inFile);
            }
            named.put(release, needs);
            all.put(
                    release,
                    Stream.concat(needs.stream(), each.after().stream()).toList());
        }
        all.keySet().forEach(release -> place(release, new LinkedHashSet<>()));
    }

    /** The releases that its {@code needs} name. */
    public List<Release> namedBy(Release release) {
        return named.getOrDefault(release, List.of());
    }

    /** For each chosen release, after all that it waits for, the nearest chosen ones among those. */
    public Map<Release, List<Release>> among(Set<Release> chosen) {
        Map<Release, List<Release>> nearest = new LinkedHashMap<>();
        for (Release release :
                all.keySet().stream().sorted(Comparator.comparing(this::depth)).toList()) {
            nearest.put(
                    release,
                    all.getOrDefault(release, List.of()).stream()
                            .flatMap(need -> chosen.contains(need)
                                    ? Stream.of(need)
                                    : nearest.getOrDefault(need, List.of()).stream())
                            .distinct()
                            .toList());
        }
        nearest.keySet().retainAll(chosen);
        return nearest;
    }

    private void place(Release release, Set<Release> path) {
        if (depths.containsKey(release)) {
            return;
        }
        if (!path.add(release)) {
            throw new BerthException(release.place() + ": releases need each other in a cycle: "
                    + path.stream()
                            .dropWhile(other -> !other.equals(release))
                            .map(other -> other + " -> ")
                            .collect(Collectors.joining())
                    + release);
        }
        all.getOrDefault(release, List.of()).forEach(need -> place(need, path));
        path.remove(release);
        depths.put(
                release,
                1
                        + all.getOrDefault(release, List.of()).stream()
                                .mapToInt(this::depth)
                                .max()
                                .orElse(0));
    }

    private int depth(Release release) {
        return depths.getOrDefault(release, 0);
    }

    private static String namesakes(String need, List<Helmfiles.Found> found) {
        String name = need.substring(need.lastIndexOf('/') + 1);
        return found.stream()
                .filter(other -> other.release().name().equals(name))
                .findFirst()
                .map(other -> "; did you mean " + other.release() + "?")
                .orElse("");
    }
}
