package io.jenkins.plugins.berth.cli.operator;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.operator.Settings.MetricsAccess;
import io.jenkins.plugins.berth.cli.operator.internal.ansible.RunReport;
import io.jenkins.plugins.berth.cli.operator.internal.watches.AutomationSearch;
import io.jenkins.plugins.berth.cli.operator.internal.watches.Watch;
import io.jenkins.plugins.berth.cli.operator.internal.watches.WatchesFile;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code berth operator run}, with the flags and environment of {@code ansible-operator run}. */
@Command(name = "run", description = "Reconcile the kinds in a watches file with Ansible.", showDefaultValues = true)
final class RunCommand extends BerthCommand {
    private static final int MAX_PORT = 65535;

    @Option(names = "--watches-file", description = "Maps kinds to playbooks and roles.")
    Path watchesFile = Path.of("watches.yaml");

    @Option(names = "--inject-owner-ref", arity = "0..1", description = "Make the resource own what its run creates.")
    boolean injectOwner = true;

    @Option(names = "--max-concurrent-reconciles", description = "Runs at once, over all kinds.")
    int maxConcurrent = Runtime.getRuntime().availableProcessors();

    @Option(names = "--reconcile-period", description = "Time between runs; 0 for never.")
    Duration reconcilePeriod = Duration.ofHours(10);

    @Option(names = "--graceful-shutdown-timeout", description = "Time for runs to end after SIGTERM.")
    Duration gracefulShutdown = Duration.ofSeconds(30);

    @Option(names = "--ansible-verbosity", description = "From 0 to 7.")
    int verbosity = 2;

    @Option(names = "--ansible-args", description = "More arguments for ansible-playbook.")
    String ansibleArgs = "";

    @Option(names = "--ansible-roles-path", description = "Sets ANSIBLE_ROLES_PATH.")
    @Nullable
    String rolesPath;

    @Option(names = "--ansible-collections-path", description = "Sets ANSIBLE_COLLECTIONS_PATH.")
    @Nullable
    String collectionsPath;

    @Option(names = "--ansible-log-events", description = "nothing, tasks or everything (which may show secrets).")
    RunReport.Detail detail = RunReport.Detail.TASKS;

    @Option(
            names = {"--leader-elect", "--enable-leader-election"},
            arity = "0..1",
            description = "By default on if the operator has a name and may use Leases.")
    @Nullable
    Boolean leaderElect;

    @Option(
            names = "--leader-election-id",
            description = "The operator's name, else OPERATOR_NAME; its Lease is NAME-lock.")
    @Nullable
    String name;

    @Option(names = "--leader-election-namespace", description = "By default that of the pod or the kubeconfig.")
    @Nullable
    String namespace;

    @Option(names = "--leader-elect-lease-duration", description = "How long a standby waits for a silent leader.")
    Duration leaseDuration = Duration.ofSeconds(15);

    @Option(names = "--leader-elect-renew-deadline", description = "How long a leader goes on without renewing.")
    Duration renewDeadline = Duration.ofSeconds(10);

    @Option(names = "--proxy-port", description = "The playbooks' way to the API server, on loopback; 0 for any.")
    int proxyPort = 8888;

    @Option(names = "--playbook-metrics-port", description = "Where osdk_metric tasks report, on loopback; 0 for off.")
    int playbookMetricsPort = 5050;

    @Option(
            names = {"--metrics-bind-address", "--metrics-addr"},
            description = "[HOST]:PORT, or 0 for off.")
    String metricsAddress = ":8383";

    @Option(names = "--metrics-secure", arity = "0..1", description = "Serve metrics over TLS.")
    boolean metricsSecure;

    @Option(names = "--metrics-require-rbac", arity = "0..1", description = "Only to callers who may get /metrics.")
    boolean metricsRequireRbac;

    @Option(names = "--health-probe-bind-address", description = "[HOST]:PORT, or 0 for off.")
    String probeAddress = ":6789";

    /** Accepted so that existing Deployments start; they tune Go libraries that Berth does not have. */
    @Option(
            names = {
                "--enable-http2",
                "--leader-elect-resource-lock",
                "--zap-devel",
                "--zap-encoder",
                "--zap-log-level",
                "--zap-stacktrace-level",
                "--zap-time-encoding"
            },
            arity = "0..1",
            hidden = true)
    List<String> withoutEffect = new ArrayList<>();

    @Override
    protected int run() {
        Clock clock = Clock.systemUTC();
        Events log =
                Events.toLines(line -> err().println(clock.instant().truncatedTo(ChronoUnit.SECONDS) + " " + line));
        new Operator(settings(), clock, log).run();
        return 0;
    }

    private Settings settings() {
        Map<String, String> environment = ansibleEnvironment();
        String operatorName = name == null ? environment.getOrDefault("OPERATOR_NAME", "") : name;
        String pod = environment.getOrDefault("POD_NAME", environment.getOrDefault("HOSTNAME", ""));
        Settings settings = new Settings(
                WatchesFile.read(watchesFile, environment),
                environment,
                new Settings.Identity(operatorName, namespace == null ? "" : namespace, pod),
                election(operatorName),
                addresses(),
                injectOwner,
                within("--max-concurrent-reconciles", maxConcurrent, 1, Integer.MAX_VALUE),
                reconcilePeriod,
                gracefulShutdown,
                within("--ansible-verbosity", verbosity, 0, Settings.MAX_VERBOSITY),
                ansibleArgs.replaceFirst("^'(.*)'$", "$1"),
                List.of("true", "True", "TRUE", "1").contains(environment.getOrDefault("ANSIBLE_DEBUG_LOGS", ""))
                        ? RunReport.Detail.EVERYTHING
                        : detail);
        // A bad per-kind variable is refused now, and not at the kind's first run.
        for (Watch watch : settings.watches()) {
            settings.maxConcurrentOf(watch.kind());
            settings.verbosityOf(watch.kind());
        }
        return settings;
    }

    private Map<String, String> ansibleEnvironment() {
        Map<String, String> environment = new HashMap<>(environment());
        if (collectionsPath != null) {
            environment.put("ANSIBLE_COLLECTIONS_PATH", collectionsPath);
        }
        if (rolesPath != null) {
            environment.put("ANSIBLE_ROLES_PATH", rolesPath);
        }
        List<Path> roleFolders = new AutomationSearch(watchesFile, environment).roleFolders();
        if (!roleFolders.isEmpty()) {
            String usual = ":~/.ansible/roles:/usr/share/ansible/roles:/etc/ansible/roles";
            environment.putIfAbsent(
                    "ANSIBLE_ROLES_PATH",
                    roleFolders.stream().map(Path::toString).collect(Collectors.joining(":")) + usual);
        }
        return environment;
    }

    private Settings.@Nullable Election election(String operatorName) {
        if (leaderElect == null ? operatorName.isEmpty() : !leaderElect) {
            return null;
        }
        if (operatorName.isEmpty()) {
            throw new BerthException("leader election needs a name: set OPERATOR_NAME or --leader-election-id");
        }
        if (renewDeadline.toSeconds() < 1 || leaseDuration.toSeconds() <= renewDeadline.toSeconds()) {
            throw new BerthException("--leader-elect-renew-deadline must be at least 1s, and a second or more below "
                    + "--leader-elect-lease-duration");
        }
        return new Settings.Election(leaseDuration, renewDeadline, leaderElect != null);
    }

    private Settings.Addresses addresses() {
        if (metricsRequireRbac && !metricsSecure) {
            throw new BerthException("--metrics-require-rbac needs --metrics-secure, or tokens would travel in clear");
        }
        MetricsAccess secure = metricsRequireRbac ? MetricsAccess.TLS_AND_RBAC : MetricsAccess.TLS;
        return new Settings.Addresses(
                within("--proxy-port", proxyPort, 0, MAX_PORT),
                playbookMetricsPort == 0
                        ? null
                        : address("--playbook-metrics-port", "127.0.0.1:" + playbookMetricsPort),
                address("--health-probe-bind-address", probeAddress),
                address("--metrics-bind-address", metricsAddress),
                metricsSecure ? secure : MetricsAccess.PLAIN);
    }

    private static @Nullable InetSocketAddress address(String flag, String text) {
        if (text.isEmpty() || text.equals("0")) {
            return null;
        }
        int colon = text.lastIndexOf(':');
        if (colon < 0) {
            throw new BerthException(flag + " must be [HOST]:PORT, not \"" + text + "\"");
        }
        String host = text.substring(0, colon).replaceAll("[\\[\\]]", "");
        int port = Settings.wholeNumber("the port of " + flag, text.substring(colon + 1), 0, MAX_PORT);
        return InetSocketAddress.createUnresolved(host.isEmpty() ? "0.0.0.0" : host, port);
    }

    private static int within(String flag, int value, int least, int most) {
        return Settings.wholeNumber(flag, Integer.toString(value), least, most);
    }
}
