package io.jenkins.plugins.berth.benchmarks;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.chart.ChartFile;
import io.jenkins.plugins.berth.engine.chart.RawChart;
import io.jenkins.plugins.berth.engine.chart.lint.ChartLinter;
import io.jenkins.plugins.berth.engine.chart.lint.Finding;
import io.jenkins.plugins.berth.engine.chart.pack.internal.Sha256;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Lints the chart folders given as arguments in one command, with Helm and with Berth, and fails if a verdict differs.
 * With {@code --compare} first, it times nothing, and compares the files of their packages too.
 */
public final class LintBenchmark {
    private static final int RUNS = 5;

    private LintBenchmark() {}

    public static void main(String[] args) throws IOException {
        boolean compareOnly = args.length > 0 && args[0].equals("--compare");
        List<String> charts = List.of(args).subList(compareOnly ? 1 : 0, args.length);
        if (charts.isEmpty()) {
            throw new IllegalArgumentException("usage: benchmarks/run Lint [--compare] CHART...");
        }
        int differences = compareVerdicts(charts);
        if (compareOnly) {
            differences += comparePackages(charts);
        } else {
            time(charts);
        }
        System.exit(differences == 0 ? 0 : 1);
    }

    private static int compareVerdicts(List<String> charts) {
        ChartLinter linter = new ChartLinter(UserValues.builder().build().load(Path.of("")));
        int differences = 0;
        Map<String, Integer> verdicts = new TreeMap<>();
        for (String chart : charts) {
            Outcome helm = Program.HELM.run("lint", chart);
            List<Finding> findings = linter.lint(Path.of(chart)).findings();
            String helms = helm.status() == 0 ? verdict(helm.out()) : "fails";
            String ours = verdict(findings.stream()
                    .map(finding -> "[" + finding.severity() + "]")
                    .collect(Collectors.joining()));
            verdicts.merge(helms, 1, Integer::sum);
            if (!ours.equals(helms)) {
                differences++;
                System.out.println("Helm: " + helms + ", Berth: " + ours + "\n" + helm.out() + findings);
            }
        }
        System.out.printf(
                "%d of %d verdicts agree; Helm's are %s%n", charts.size() - differences, charts.size(), verdicts);
        return differences;
    }

    private static String verdict(String findings) {
        return findings.contains("[ERROR]") ? "fails" : findings.contains("[WARNING]") ? "fails if strict" : "passes";
    }

    private static int comparePackages(List<String> charts) throws IOException {
        int differences = 0;
        int refused = 0;
        for (String chart : charts) {
            Path folder = Files.createTempDirectory("berth-benchmark");
            try {
                Outcome helm = Program.HELM.run("package", chart, "-d", folder);
                Optional<Map<String, String>> helms = files(helm);
                Optional<Map<String, String>> ours = files(new Terminal().run("package", chart, "-d", folder));
                refused += helms.isEmpty() ? 1 : 0;
                if (!ours.equals(helms)) {
                    differences++;
                    System.out.println("The packages of " + chart + " differ. " + helm.err());
                }
            } finally {
                PathUtils.deleteDirectory(folder);
            }
        }
        System.out.printf(
                "%d of %d packages agree; Helm refuses %d%n", charts.size() - differences, charts.size(), refused);
        return differences;
    }

    /** The digest of each file in the archive that a command made. */
    private static Optional<Map<String, String>> files(Outcome packaging) {
        return packaging.status() != 0
                ? Optional.empty()
                : Optional.of(
                        RawChart.read(Path.of(packaging
                                        .out()
                                        .replaceFirst("(?s).*saved it to: ", "")
                                        .strip()))
                                .files()
                                .stream()
                                .collect(Collectors.toMap(
                                        ChartFile::name, file -> Sha256.of(file.data()), (first, last) -> last)));
    }

    private static void time(List<String> paths) {
        int charts = paths.size();
        ProcessBuilder helm = Program.HELM.command(
                Stream.concat(Stream.of("lint"), paths.stream()).toArray());
        ProcessBuilder berth =
                Program.HELM.command(helm.command().stream().skip(1).toArray());
        berth.command().set(0, "./berth");
        List<Double> helmTimes = new ArrayList<>();
        List<Double> berthTimes = new ArrayList<>();
        for (int run = 0; run < RUNS; run++) {
            helmTimes.add(seconds(helm, charts));
            berthTimes.add(seconds(berth, charts));
        }
        Collections.sort(helmTimes);
        Collections.sort(berthTimes);
        System.out.printf(
                "| Charts | `helm lint` | `./berth lint` | Times faster |%n|--:|--:|--:|--:|%n| %d | %.1f s | %.1f s | %.1f |%n",
                charts,
                helmTimes.get(RUNS / 2),
                berthTimes.get(RUNS / 2),
                helmTimes.get(RUNS / 2) / berthTimes.get(RUNS / 2));
    }

    private static double seconds(ProcessBuilder command, int charts) {
        long start = System.nanoTime();
        Outcome outcome = Outcome.of(command);
        if (!(outcome.out() + outcome.err()).contains(charts + " chart(s) linted")) {
            throw new IllegalStateException(command.command().get(0) + " did not lint them all: " + outcome.err());
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
