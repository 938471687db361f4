package io.jenkins.plugins.berth.benchmarks;

import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.Project;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/**
 * A set of 50 small releases beside Helmfile, each run a whole process, on a control plane of their own. Every run
 * changes every release. Arguments pick among {@code template}, {@code apply} and {@code heap}.
 */
public final class SetBenchmark {
    private static final int MEMBERS = 50;
    private static final int MANY = 500;
    private static final int ROUNDS = 9;
    /** Each release needs the one ten before it, so that ten can run at once. */
    private static final String HELMFILE =
            """
            releases:
            {{- range $i := until (int (env "MEMBERS")) }}
              - name: shop-{{ $i }}
                chart: {{ env "CHART" }}
                values: [{replicas: 0, greeting: build-{{ env "BUILD" }} }]
                {{- if ge $i 10 }}
                needs: [shop-{{ sub $i 10 }}]
                {{- end }}
            {{- end }}
            """;

    private final TestCluster sandbox;
    private final Path file;
    private int build;

    private SetBenchmark(TestCluster sandbox, Path directory) {
        this.sandbox = sandbox;
        file = new Project(directory).write("helmfile.yaml.gotmpl", HELMFILE);
    }

    public static void main(String[] args) throws IOException {
        List<String> cases = args.length == 0 ? List.of("template", "apply", "heap") : List.of(args);
        Path directory = Files.createTempDirectory("berth-benchmark");
        try (TestCluster.Own sandbox = TestCluster.startOwn()) {
            SetBenchmark benchmark = new SetBenchmark(sandbox, directory);
            System.out.println("| Median of | Helmfile | Berth | Times faster |\n|---|---|---|---|");
            if (cases.contains("template")) {
                benchmark.compare("renders", "template", "template");
            }
            if (cases.contains("apply")) {
                benchmark.compare("upgrades", "sync", "apply");
            }
            if (cases.contains("heap")) {
                benchmark.many();
            }
        } finally {
            FileUtils.deleteQuietly(directory.toFile());
        }
    }

    private void compare(String what, String theirVerb, String ourVerb) {
        String theirs = sandbox.newNamespace();
        String ours = sandbox.newNamespace();
        Runnable helmfile = () -> run(Program.HELMFILE.command(theirVerb, "--skip-deps"), theirs, MEMBERS);
        Runnable berth = () -> run(new ProcessBuilder("./berth", "set", ourVerb), ours, MEMBERS);
        helmfile.run();
        berth.run();
        Timing.compare(ROUNDS + " " + what + " of " + MEMBERS + " releases", ROUNDS, helmfile, berth);
    }

    private void many() {
        String namespace = sandbox.newNamespace();
        for (String what : List.of("install", "upgrade")) {
            String result = run(new ProcessBuilder("./berth", "set", "apply"), namespace, MANY);
            if (!result.endsWith(MANY + " done\n")) {
                throw new IllegalStateException("not every member was deployed:\n" + result);
            }
            System.out.println("The " + what + " of " + MANY + " members fits a heap of 512 MiB.");
        }
    }

    private String run(ProcessBuilder command, String namespace, int members) {
        command.command().addAll(List.of("-f", file.toString(), "-n", namespace));
        command.environment()
                .putAll(Map.of(
                        "KUBECONFIG", sandbox.kubeconfig().toString(),
                        "PATH", Project.pathWith(Program.HELM),
                        "BERTH_JAVA_OPTS", "-Xmx512m",
                        "CHART",
                                Path.of("examples/charts/shop").toAbsolutePath().toString(),
                        "MEMBERS", String.valueOf(members),
                        "BUILD", String.valueOf(++build)));
        return Outcome.of(command).succeeded();
    }
}
