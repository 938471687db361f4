package io.jenkins.plugins.berth.benchmarks;

import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** Commands on the chart of {@code helm create}, each a whole process, beside Helm's. An argument names the launcher. */
public final class TerminalBenchmark {
    private static final int ROUNDS = 15;
    private static final int REVISIONS = 10;

    private final Map<String, String> variables;
    private final Path chart;
    private int build;

    private TerminalBenchmark(TestCluster sandbox, Path chart) {
        this.chart = chart;
        variables = Map.of("KUBECONFIG", sandbox.kubeconfig().toString(), "HELM_NAMESPACE", sandbox.newNamespace());
        Program.HELM.run("create", chart).succeeded();
    }

    public static void main(String[] args) throws IOException {
        String berth = args.length == 0 ? "./berth" : args[0];
        Path folder = Files.createTempDirectory("berth-benchmark");
        try (TestCluster.Own sandbox = TestCluster.startOwn()) {
            new TerminalBenchmark(sandbox, folder.resolve("web")).compare(berth);
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    private void compare(String launcher) {
        String helm = Program.HELM.command().command().get(0);
        Timing.inTurns(REVISIONS, () -> run(helm, "upgrade", "helm"), () -> run(launcher, "upgrade", "berth"));
        System.out.println("| Median of " + ROUNDS + " | Helm | Berth | Times Helm's |\n|---|--:|--:|--:|");
        for (String verb : List.of("upgrade", "template", "history", "status", "env")) {
            double[] times = Timing.inTurns(ROUNDS, () -> run(helm, verb, "helm"), () -> run(launcher, verb, "berth"));
            System.out.printf(
                    Locale.ROOT,
                    "| `%s` | %,.0f ms | %,.0f ms | %.1f |%n",
                    verb,
                    times[0],
                    times[1],
                    times[1] / times[0]);
        }
    }

    private void run(String program, String verb, String release) {
        ProcessBuilder command = new ProcessBuilder(program, verb);
        command.command()
                .addAll(
                        switch (verb) {
                            case "upgrade" ->
                                List.of("-i", release, chart.toString(), "--set", "podLabels.build=b" + ++build);
                            case "template" -> List.of(release, chart.toString());
                            case "env" -> List.<String>of();
                            default -> List.of(release);
                        });
        command.environment().putAll(variables);
        Outcome.of(command).succeeded();
    }
}
