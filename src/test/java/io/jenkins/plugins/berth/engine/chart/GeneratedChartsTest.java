package io.jenkins.plugins.berth.engine.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.testing.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Trees of charts made from a seed, with nulls, globals, aliases, conditions, tags and imports, must see the values that
 * they see in Helm. The keys are few, so that the layers collide. -Dberth.seeds=N tries more.
 */
@Execution(ExecutionMode.CONCURRENT)
class GeneratedChartsTest {
    private static final List<String> KEYS = List.of("a", "b", "c");
    /** Independent trees under one root, as starting Helm costs more than rendering does. */
    private static final int TREES = 6;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("berth.seeds", 30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyChartSeesWhatItSeesInHelm(int seed, @TempDir Path folder) throws IOException {
        Generator generator = new Generator(new Random(seed * 7919L));
        Generated root = generator.chart("root", 2, seed % 2 == 0 ? 2 : TREES);

        Outcome helm = HelmOracle.compare(root.files, Json.write(generator.valuesFor(root)), folder);

        // A few seeds import a table into itself, which crashes Helm and which Berth refuses.
        assertThat(helm.out() + helm.err()).containsAnyOf("# Source: root/templates/", "stack overflow");
    }

    private record Generated(ChartFiles files, Map<String, Generated> subcharts) {}

    private record Generator(Random random) {
        Generated chart(String name, int levelsBelow, int width) {
            Generated chart = new Generated(ChartFiles.named(name), new LinkedHashMap<>());
            List<Object> dependencies = new ArrayList<>();
            // Helm takes undeclared subcharts in random order, which shows if there are two.
            boolean mayLeaveUndeclared = true;
            for (int i = 0; i < width; i++) {
                String subName = name.charAt(0) + "sub" + levelsBelow + i;
                Generated subchart = chart(subName, levelsBelow - 1, levelsBelow > 1 ? random.nextInt(3) : 0);
                chart.files.subchart(subchart.files);
                boolean undeclared = mayLeaveUndeclared && oneIn(5);
                mayLeaveUndeclared &= !undeclared;
                List<String> aliases = oneIn(4) ? List.of(subName + "x", subName + "y") : List.of("");
                for (String alias : undeclared ? List.of("") : aliases) {
                    String localName = alias.isEmpty() ? subName : alias;
                    chart.subcharts.put(localName, subchart);
                    if (!undeclared) {
                        dependencies.add(dependency(subName, alias, localName));
                    }
                }
            }
            Map<String, Object> values = valuesFor(chart);
            values.put("exports", Map.of("data", table(2)));
            chart.files
                    .metadata(dependencies.isEmpty() && oneIn(2) ? "" : "dependencies: " + Json.write(dependencies))
                    .values(Json.write(values))
                    .showing(".Values")
                    .showing(".Chart.Dependencies");
            return chart;
        }

        private Map<String, Object> dependency(String name, String alias, String localName) {
            List<Object> imports = new ArrayList<>();
            while (oneIn(2)) {
                imports.add(oneIn(3) ? "data" : Map.of("child", path(), "parent", oneIn(4) ? "global" : path()));
            }
            String condition = pick(List.of("", localName + ".on", "global.on," + localName + ".on", path()));
            return Map.of(
                    "name", name,
                    "version", "^1.0",
                    "alias", alias,
                    "condition", condition,
                    "tags", KEYS.subList(0, random.nextInt(3)),
                    "import-values", imports);
        }

        Map<String, Object> valuesFor(Generated chart) {
            Map<String, Object> values = table(2);
            if (!oneIn(3)) {
                values.put("global", oneIn(12) ? scalar() : table(3));
            }
            if (oneIn(3)) {
                values.put("on", oneIn(6) ? null : !oneIn(3));
            }
            if (oneIn(4)) {
                values.put("tags", Map.of(pick(KEYS), oneIn(2)));
            }
            chart.subcharts.forEach((name, subchart) -> {
                if (oneIn(2)) {
                    values.put(name, valuesFor(subchart));
                }
            });
            return values;
        }

        private Map<String, Object> table(int depth) {
            Map<String, Object> table = new LinkedHashMap<>();
            for (String key : KEYS) {
                if (!oneIn(3)) {
                    table.put(key, depth > 0 && oneIn(2) ? table(depth - 1) : scalar());
                }
            }
            return table;
        }

        private Object scalar() {
            return switch (random.nextInt(8)) {
                case 0, 1, 2 -> null;
                case 3 -> oneIn(2);
                case 4 -> List.of(table(0));
                default -> random.nextInt(1000);
            };
        }

        private String path() {
            return oneIn(3) ? pick(KEYS) + "." + pick(KEYS) : pick(KEYS);
        }

        private String pick(List<String> choices) {
            return choices.get(random.nextInt(choices.size()));
        }

        private boolean oneIn(int odds) {
            return random.nextInt(odds) == 0;
        }
    }
}
