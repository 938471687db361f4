package io.jenkins.plugins.berth.engine.release;

import static io.jenkins.plugins.berth.engine.release.Site.options;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs seeded random operations through Berth and Helm in turn, and compares history and objects with a model. */
@Execution(ExecutionMode.CONCURRENT)
class ModelTest {
    private static final int STEPS = 20;
    private static final int HISTORY_MAX = 4;

    private final Site site = new Site();
    private final NavigableMap<Integer, String> statuses = new TreeMap<>();
    private final Map<Integer, Map<String, String>> manifests = new HashMap<>();
    private Map<String, String> objects = Map.of();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void historyAndObjectsFollowTheModel(long seed) {
        Random random = new Random(seed);
        Path chart = Shop.FILES.writeIn(folder);
        List<String> trace = new ArrayList<>();
        for (int step = 0; step < STEPS; step++) {
            boolean helm = (step + seed) % 2 == 0;
            int dice = objects.isEmpty() ? 0 : random.nextInt(10);
            if (dice < 5) {
                trace.add(deploy(helm, chart, someMaps(random), "m" + step));
            } else if (dice < 6) {
                trace.add(failUpgrade(helm, chart));
            } else if (dice < 9) {
                List<Integer> good = statuses.keySet().stream()
                        .filter(manifests::containsKey)
                        .toList();
                trace.add(rollBack(helm, good.get(random.nextInt(good.size()))));
            } else {
                trace.add(uninstall(helm, random.nextBoolean()));
            }
            List<String> expected = statuses.entrySet().stream()
                    .map(entry -> entry.getKey() + " " + entry.getValue())
                    .toList();
            assertThat(site.statuses()).as("after %s", trace).isEqualTo(expected);
            assertThat(site.messages()).as("after %s", trace).isEqualTo(objects);
            if (!expected.isEmpty()) {
                assertThat(helm ? berthsHistory() : site.helmStatuses())
                        .as("after %s", trace)
                        .isEqualTo(expected);
            }
        }
    }

    private String deploy(boolean helm, Path chart, List<String> maps, String message) {
        // Helm applies no history limit to an install.
        int limit = objects.isEmpty() ? 0 : HISTORY_MAX;
        if (helm) {
            String values = "maps={" + String.join(",", maps) + "},message=" + message;
            site.helm("upgrade", "--install", "shop", chart, "--set", values, "--history-max", limit)
                    .succeeded();
        } else {
            site.deploy(
                    "{maps: " + maps + ", message: " + message + "}", options().historyMax(limit));
        }
        deployed(maps.stream().collect(Collectors.toMap(name -> name, name -> message)), limit);
        return who(helm) + " deploys " + maps;
    }

    /** Its hook fails before it touches an object. */
    private String failUpgrade(boolean helm, Path chart) {
        List<String> maps = List.copyOf(objects.keySet());
        String hooks = "[{\"name\": \"bad\", \"pod\": true, \"exit\": 1, \"events\": \"pre-upgrade\"}]";
        if (helm) {
            site.helm(
                            "upgrade",
                            "shop",
                            chart,
                            "--set",
                            "maps={" + String.join(",", maps) + "}",
                            "--set-json",
                            "hooks=" + hooks,
                            "--history-max",
                            0)
                    .failed();
        } else {
            Site.failure(() -> site.deploy(
                    "{maps: " + maps + ", hooks: " + hooks + "}", options().historyMax(0)));
        }
        statuses.put(statuses.lastKey() + 1, "failed");
        return who(helm) + " fails";
    }

    private String rollBack(boolean helm, int revision) {
        if (helm) {
            site.helm("rollback", "shop", revision, "--history-max", 0).succeeded();
        } else {
            site.releases.rollback(RollbackRequest.toRevision(
                    site.id, revision, options().historyMax(0).build()));
        }
        deployed(manifests.get(revision), 0);
        return who(helm) + " rolls back to " + revision;
    }

    private String uninstall(boolean helm, boolean keepHistory) {
        if (helm) {
            site.helm("uninstall", "shop", "--keep-history=" + keepHistory).succeeded();
        } else {
            site.releases.uninstall(
                    UninstallRequest.builder(site.id).keepHistory(keepHistory).build());
        }
        statuses.replaceAll((number, status) -> status.equals("deployed") ? "superseded" : status);
        statuses.put(statuses.lastKey(), "uninstalled");
        objects = Map.of();
        if (!keepHistory) {
            statuses.clear();
            manifests.clear();
        }
        return who(helm) + " uninstalls" + (keepHistory ? " with history" : "");
    }

    private void deployed(Map<String, String> manifest, int limit) {
        int number = statuses.isEmpty() ? 1 : statuses.lastKey() + 1;
        while (limit > 0 && statuses.size() >= limit) {
            statuses.remove(statuses.keySet().stream()
                    .filter(old -> !statuses.get(old).equals("deployed"))
                    .findFirst()
                    .orElseThrow());
        }
        statuses.replaceAll((old, status) -> status.equals("failed") ? status : "superseded");
        statuses.put(number, "deployed");
        manifests.put(number, manifest);
        objects = manifest;
    }

    private List<String> berthsHistory() {
        return site.releases.history(site.id, 0).stream()
                .map(revision -> revision.number() + " " + revision.status())
                .toList();
    }

    private static List<String> someMaps(Random random) {
        return Stream.of("a", "b", "c", "d")
                .filter(name -> name.equals("a") || random.nextBoolean())
                .toList();
    }

    private static String who(boolean helm) {
        return helm ? "Helm" : "Berth";
    }
}
