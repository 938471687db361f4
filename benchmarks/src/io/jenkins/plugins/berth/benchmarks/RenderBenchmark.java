package io.jenkins.plugins.berth.benchmarks;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;
import io.jenkins.plugins.berth.engine.chart.ChartRenderer;
import io.jenkins.plugins.berth.engine.chart.RenderRequest;
import io.jenkins.plugins.berth.engine.chart.TemplateOutput;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Renders the chart of {@code helm create}, and the chart folders given as arguments, with Helm and with Berth. Every
 * warm render reads and parses the chart anew, and checks the YAML that it puts out, as Helm does.
 */
public final class RenderBenchmark {
    private static final String KUBE_VERSION = "1.34.0";
    private static final int PROCESS_RUNS = 7;
    private static final int SCALING_RUNS = 21;
    private static final int KEY_RUNS = 41;
    private static final Duration WARM_UP = Duration.ofSeconds(20);
    private static final Duration MEASUREMENT = Duration.ofSeconds(2);

    private RenderBenchmark() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("berth-benchmark");
        try {
            List<Path> charts = new ArrayList<>(List.of(folder.resolve("helm-create")));
            Program.HELM.run("create", charts.get(0)).succeeded();
            Stream.of(args).map(Path::of).forEach(charts::add);
            compare(charts);
            System.out.println("\n| Growing | Size | Warm | Ten times the size | Ratio |\n|---|--:|--:|--:|--:|");
            scale("Templates", 200, RenderBenchmark::withTemplates, folder);
            scale("Values", 2_000, RenderBenchmark::withValues, folder);
            keys(folder);
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private static void compare(List<Path> charts) {
        // Processes go first, while this JVM's compiler is idle.
        List<ProcessTimes> processes = charts.stream().map(ProcessTimes::of).toList();
        medianMillis(WARM_UP, () -> charts.forEach(RenderBenchmark::render));
        System.out.println("| Chart | `helm template` | Berth, warm | Times faster | `./berth template` | Times Helm's"
                + " | In a 256 MiB heap |\n|---|--:|--:|--:|--:|--:|---|");
        for (int i = 0; i < charts.size(); i++) {
            Path chart = charts.get(i);
            ProcessTimes times = processes.get(i);
            double warm = medianMillis(MEASUREMENT, () -> render(chart));
            System.out.printf(
                    "| %s | %.0f ms | %.1f ms | %.1f | %.0f ms | %.1f | %s |%n",
                    chart.getFileName(),
                    times.helm,
                    warm,
                    times.helm / warm,
                    times.berth,
                    times.berth / times.helm,
                    times.fitsSmallHeap ? "renders" : "fails");
        }
    }

    private record ProcessTimes(double helm, double berth, boolean fitsSmallHeap) {
        static ProcessTimes of(Path chart) {
            Object[] args = {"template", "r", chart, "--namespace", "ns", "--kube-version", KUBE_VERSION};
            ProcessBuilder helm = Program.HELM.command(args);
            ProcessBuilder berth = Program.HELM.command(args);
            berth.command().set(0, "./berth");
            // Generated passwords differ, but not in length.
            int expected = Outcome.of(helm).succeeded().length();
            if (Outcome.of(berth).succeeded().length() != expected
                    || render(chart).length() != expected) {
                throw new IllegalStateException("Berth and Helm render " + chart + " differently");
            }
            double[] times = Timing.inTurns(PROCESS_RUNS, () -> Outcome.of(helm).succeeded(), () -> Outcome.of(berth)
                    .succeeded());
            berth.environment().put("BERTH_JAVA_OPTS", "-Xmx256m");
            return new ProcessTimes(times[0], times[1], Outcome.of(berth).status() == 0);
        }
    }

    /** The search for primes takes a random time, so this needs many runs. */
    private static void keys(Path folder) {
        Path chart = ChartFiles.named("keys")
                .template(
                        "secret.yaml",
                        """
                        {{- $authority := genCA "authority" 365 }}
                        kind: Secret
                        data: {key: {{ (genSignedCert "web" nil nil 365 $authority).Key | b64enc }} }
                        """)
                .writeIn(folder.resolve("keys"));
        Runnable helm = () -> Program.HELM.run("template", chart).succeeded();
        medianMillis(MEASUREMENT, () -> render(chart));
        System.out.println("\n| Two RSA keys | Helm | Berth | Times faster |\n|---|--:|--:|--:|");
        Timing.compare("Warm", KEY_RUNS, helm, () -> render(chart));
        Timing.compare("In a new JVM", KEY_RUNS, helm, () -> Outcome.of(
                        new ProcessBuilder("./berth", "template", chart.toString()))
                .succeeded());
    }

    private static void scale(String what, int size, IntFunction<ChartFiles> chartOfSize, Path folder) {
        Path small = chartOfSize.apply(size).writeIn(folder.resolve(what + "-small"));
        Path large = chartOfSize.apply(size * 10).writeIn(folder.resolve(what + "-large"));
        medianMillis(MEASUREMENT.multipliedBy(2), () -> render(large));
        double[] times = Timing.inTurns(
                SCALING_RUNS, () -> IntStream.range(0, 10).forEach(i -> render(small)), () -> render(large));
        double smallTime = times[0] / 10;
        double largeTime = times[1];
        System.out.printf(
                "| %s | %d | %.1f ms | %.1f ms | %.1f |%n", what, size, smallTime, largeTime, largeTime / smallTime);
    }

    private static ChartFiles withTemplates(int count) {
        ChartFiles chart = ChartFiles.named("templates")
                .values("labels: {team: shop, tier: web}\nhost: '{{ .Release.Name }}.example'")
                .template("_labels.tpl", "{{ define `labels` }}{{ toYaml .Values.labels }}{{ end }}");
        for (int i = 0; i < count; i++) {
            chart.template(
                    "map" + i + ".yaml",
                    """
                    apiVersion: v1
                    kind: ConfigMap
                    metadata:
                      name: {{ .Release.Name }}-%d
                      labels: {{- include "labels" . | nindent 4 }}
                    data:
                      host: {{ tpl .Values.host . | quote }}
                    """
                            .formatted(i));
        }
        return chart;
    }

    private static ChartFiles withValues(int count) {
        StringBuilder values = new StringBuilder("services:\n");
        for (int i = 0; i < count; i++) {
            values.append("  service" + i + ":\n    port: " + i + "\n    hosts: [a.example, b.example]\n");
        }
        return ChartFiles.named("values")
                .values(values.toString())
                .template(
                        "map.yaml",
                        """
                kind: ConfigMap
                data:
                  {{- range $name, $service := .Values.services }}
                  {{ $name }}: {{ $service.port | quote }}
                  {{- end }}
                  all: | {{- toYaml .Values.services | nindent 4 }}
                """);
    }

    private static String render(Path chart) {
        RenderRequest request = RenderRequest.of("r", Chart.load(chart))
                .namespace("ns")
                .capabilities(Capabilities.DEFAULT.withKubeVersion(KUBE_VERSION))
                .build();
        EnumSet<TemplateOutput.Extra> hooks = EnumSet.of(TemplateOutput.Extra.HOOKS, TemplateOutput.Extra.TESTS);
        return new TemplateOutput(ChartRenderer.render(request, Events.NONE), hooks).text();
    }

    private static double medianMillis(Duration duration, Runnable work) {
        List<Double> times = new ArrayList<>();
        long end = System.nanoTime() + duration.toNanos();
        do {
            times.add(Timing.millis(work));
        } while (System.nanoTime() - end < 0);
        return Timing.median(times.stream().mapToDouble(time -> time).toArray());
    }
}
