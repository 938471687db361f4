package io.jenkins.plugins.berth.benchmarks;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.Project;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Three upgrades in one Pipeline, by {@code sh 'helm ...'} and by {@code helmLikeInstall}. Each build gets a new
 * WebSocket agent with an empty jar cache, and is waiting when that connects. The arguments are a jenkins.war and the
 * plugins; ROUNDS in the environment changes the number of builds of each kind.
 */
public final class AgentBenchmark {
    private enum Tool {
        HELM("sh \"helm upgrade -i helm web --set podLabels.build=b${BUILD_NUMBER}-${step}\""),
        BERTH("helmLikeInstall name: 'berth', chart: 'web', set: [\"podLabels.build=b${BUILD_NUMBER}-${step}\"]");

        private final String upgrade;

        Tool(String upgrade) {
            this.upgrade = upgrade;
        }
    }

    private enum Setting {
        AT_ONCE(0, ""),
        FAR_AWAY(10, ""),
        AFTER_WORK(0, "sh 'timeout 10 sh -c \"while :; do :; done\" || true'");

        private final int roundTripMillis;
        private final String otherWork;

        Setting(int roundTripMillis, String otherWork) {
            this.roundTripMillis = roundTripMillis;
            this.otherWork = otherWork;
        }
    }

    /** The counts are of the agent's whole life, from connecting on. */
    private record Build(Tool tool, Setting setting, List<Long> millis, long classes, long requests, long bytes) {}

    private static final int UNMEASURED_ROUNDS = 3;
    private static final String PIPELINE =
            """
            def millis = []
            node('%s') {
              dir('%s') {
                %s
                for (int step = 0; step < 3; step++) {
                  long start = System.currentTimeMillis()
                  %s
                  millis << System.currentTimeMillis() - start
                }
              }
            }
            currentBuild.description = millis.join(' ')
            """;
    private static final String COUNT_REQUESTS =
            """
            def count = { channel, command ->
              if (command instanceof hudson.remoting.Request) channel.getProperty('requests').incrementAndGet()
            }
            hudson.slaves.ComputerListener.all().add(0, [preOnline: { computer, channel, root, log ->
              channel.setProperty('requests', new java.util.concurrent.atomic.AtomicInteger())
              channel.addListener([
                  onRead: { on, command, size -> count(on, command) },
                  onWrite: { on, command, size -> count(on, command) }] as hudson.remoting.Channel.Listener)
            }] as hudson.slaves.ComputerListener)
            """;
    private static final String QUEUE_BUILD =
            """
            def jenkins = Jenkins.get()
            jenkins.addNode(new hudson.slaves.DumbSlave(given.agent, given.root, new hudson.slaves.JNLPLauncher()))
            def job = jenkins.getItem(given.job)
                ?: jenkins.createProject(org.jenkinsci.plugins.workflow.job.WorkflowJob, given.job)
            job.definition = new org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition(given.pipeline, false)
            job.scheduleBuild2(0).waitForStart()
            jenkins.getComputer(given.agent).jnlpMac
            """;
    private static final String AWAIT_BUILD =
            """
            def build = Jenkins.get().getItem(given.job).lastBuild
            while (build.building) sleep 100
            assert build.result == Result.SUCCESS: build.log
            def agent = Jenkins.get().getComputer(given.agent)
            def result = [millis: build.description.split(' ')*.toLong(),
                requests: agent.channel.getProperty('requests').get(), classes: agent.classLoadingCount]
            Jenkins.get().removeNode(agent.node)
            result
            """;

    private final JenkinsProcess jenkins;
    private final Path folder;
    private final Map<String, String> variables;
    private final List<Build> builds = new ArrayList<>();
    private int agents;

    private AgentBenchmark(JenkinsProcess jenkins, TestCluster sandbox, Path folder) throws IOException {
        this.jenkins = jenkins;
        this.folder = folder;
        variables = Map.of(
                "KUBECONFIG", sandbox.kubeconfig().toString(),
                "HELM_NAMESPACE", sandbox.newNamespace(),
                "PATH", Project.pathWith(Program.HELM));
        Outcome.of(Program.HELM.command("create", folder.resolve("web"))).succeeded();
        jenkins.awaitStart();
        jenkins.run(COUNT_REQUESTS, Map.of());
        Files.write(folder.resolve("agent.jar"), jenkins.get("jnlpJars/agent.jar"));
    }

    public static void main(String[] args) throws IOException {
        if (args.length < 2) {
            throw new IllegalArgumentException("usage: benchmarks/run Agent JENKINS.war PLUGIN.hpi|FOLDER...");
        }
        int rounds = Integer.parseInt(System.getenv().getOrDefault("ROUNDS", "5"));
        List<Path> plugins = Stream.of(args).skip(1).map(Path::of).toList();
        Path folder = Files.createTempDirectory("berth-benchmark");
        try (TestCluster.Own sandbox = TestCluster.startOwn();
                JenkinsProcess jenkins = new JenkinsProcess(Path.of(args[0]), plugins, folder.resolve("home"))) {
            AgentBenchmark benchmark = new AgentBenchmark(jenkins, sandbox, folder);
            // These warm the controller, and fill both histories.
            benchmark.measure(UNMEASURED_ROUNDS, Setting.AT_ONCE);
            benchmark.builds.clear();
            benchmark.measure(rounds, Setting.values());
            benchmark.print(rounds);
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    private void measure(int rounds, Setting... settings) throws IOException {
        for (int round = 0; round < rounds; round++) {
            for (Setting setting : settings) {
                for (Tool tool : Tool.values()) {
                    builds.add(build(tool, setting));
                }
            }
        }
    }

    private Build build(Tool tool, Setting setting) throws IOException {
        String name = "agent-" + ++agents;
        String root = Files.createDirectory(folder.resolve(name)).toString();
        String pipeline = PIPELINE.formatted(name, folder, setting.otherWork, tool.upgrade);
        Map<String, Object> given = Map.of("agent", name, "root", root, "job", tool.name(), "pipeline", pipeline);
        String secret = jenkins.run(QUEUE_BUILD, given).string();
        try (SlowLink link = new SlowLink(jenkins.port(), Duration.ofMillis(setting.roundTripMillis))) {
            ProcessBuilder command = new ProcessBuilder(JenkinsProcess.JAVA, "-jar", "agent.jar", "-webSocket")
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve(name + ".log").toFile());
            command.command().addAll(List.of("-url", "http://127.0.0.1:" + link.port() + "/", "-workDir", root));
            command.command().addAll(List.of("-name", name, "-secret", secret));
            command.environment().putAll(variables);
            Process agent = command.start();
            try {
                Tree result = jenkins.run(AWAIT_BUILD, given);
                return new Build(
                        tool,
                        setting,
                        result.at("millis").items().stream()
                                .map(time -> time.number(0))
                                .toList(),
                        result.at("classes").number(0),
                        result.at("requests").number(0),
                        link.bytes());
            } finally {
                agent.destroy();
                agent.onExit().join();
            }
        }
    }

    private void print(int rounds) {
        String heading = " | `sh 'helm upgrade -i …'` | `helmLikeInstall` |\n|---|--:|--:|";
        System.out.println("| Median of " + rounds + " builds" + heading);
        row("First step, straight after connecting", Setting.AT_ONCE, "%,.0f ms", step(0));
        row("The same, with 10 ms to the controller and back", Setting.FAR_AWAY, "%,.0f ms", step(0));
        row("First step, after 10 s of other work", Setting.AFTER_WORK, "%,.0f ms", step(0));
        row("Second step, straight after connecting", Setting.AT_ONCE, "%,.0f ms", step(1));
        row("Third step, straight after connecting", Setting.AT_ONCE, "%,.0f ms", step(2));
        row("Second step, after other work", Setting.AFTER_WORK, "%,.0f ms", step(1));
        row("Third step, after other work", Setting.AFTER_WORK, "%,.0f ms", step(2));
        System.out.println("\n| Across the channel, in an agent's life" + heading);
        row("Classes, one by one", Setting.AT_ONCE, "%,.0f", Build::classes);
        row("Round trips", Setting.AT_ONCE, "%,.0f", Build::requests);
        row("Bytes", Setting.AT_ONCE, "%,.1f MB", build -> build.bytes() / 1e6);
    }

    private static ToDoubleFunction<Build> step(int index) {
        return build -> build.millis().get(index);
    }

    private void row(String what, Setting setting, String format, ToDoubleFunction<Build> figure) {
        System.out.println(Stream.of(Tool.values())
                .map(tool -> builds.stream()
                        .filter(build -> build.tool() == tool && build.setting() == setting)
                        .mapToDouble(figure)
                        .toArray())
                .map(figures -> String.format(Locale.ROOT, format, Timing.median(figures)))
                .collect(Collectors.joining(" | ", "| " + what + " | ", " |")));
    }
}
