package io.jenkins.plugins.berth.benchmarks;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.cli.operator.Http;
import io.jenkins.plugins.berth.cli.operator.OperatorProcess;
import io.jenkins.plugins.berth.cli.operator.Resources;
import io.jenkins.plugins.berth.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.FileUtils;

/** The operator's memory and idle API traffic, once each of 100 and then 1,000 resources has had a real Ansible run. */
public final class OperatorBenchmark {
    private static final Duration IDLE = Duration.ofMinutes(1);
    private static final double MIB = 1 << 20;

    private final OperatorProcess operator;
    private final String metricsUrl;

    private OperatorBenchmark(OperatorProcess operator) {
        this.operator = operator;
        metricsUrl = "http://127.0.0.1:" + operator.awaitLog("metrics are on port (\\d+)") + "/metrics";
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("berth-benchmark");
        Files.writeString(folder.resolve("play.yml"), "- {hosts: localhost, tasks: [{debug: {msg: '{{ size }}'}}]}");
        Path watches = Files.writeString(
                folder.resolve("watches.yaml"),
                "- {group: tests.berth.jenkins.io, version: v1, kind: Widget, playbook: play.yml}");
        try (Resources resources = Resources.withWidgets()) {
            Terminal terminal = OperatorProcess.watching(resources.namespace())
                    .withVariable("OPERATOR_NAME", "benchmark")
                    .withVariable("JAVA_TOOL_OPTIONS", "-XX:MaxRAM=768m");
            try (OperatorProcess operator = new OperatorProcess(
                    terminal,
                    folder,
                    watches,
                    "--leader-election-namespace=" + resources.namespace(),
                    "--ansible-log-events=nothing")) {
                new OperatorBenchmark(operator).measure(resources);
            }
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    private void measure(Resources resources) throws IOException, InterruptedException {
        System.out.println("| Resources | Resident memory | Live heap | Idle requests a minute | Runs while idle |");
        System.out.println("|---|---|---|---|---|");
        int created = 0;
        for (int count : new int[] {100, 1000}) {
            while (created < count) {
                resources.widget("widget-" + created++, "spec: {size: 3}");
            }
            while (sum("ansible_operator_reconcile_result", "succeeded") < count) {
                Thread.sleep(5000);
            }
            double requests = sum("rest_client_requests_total", "");
            double runs = sum("ansible_operator_reconcile_result", "");
            Thread.sleep(IDLE.toMillis());
            System.out.printf(
                    "| %d | %.0f MiB | %.0f MiB | %.0f | %.0f |%n",
                    count,
                    residentBytes() / MIB,
                    liveHeapBytes() / MIB,
                    sum("rest_client_requests_total", "") - requests,
                    sum("ansible_operator_reconcile_result", "") - runs);
        }
    }

    private double residentBytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/" + operator.process().pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024.0)
                .sum();
    }

    private double liveHeapBytes() {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Outcome.of(new ProcessBuilder(Outcome.words(jcmd, operator.process().pid(), "GC.run")))
                .succeeded();
        return sum("berth_operator_heap_bytes", "");
    }

    private double sum(String metric, String label) {
        return Http.get(metricsUrl, "")
                .body()
                .lines()
                .filter(line -> line.startsWith(metric) && line.contains(label))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }
}
