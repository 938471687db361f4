package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.Batches;
import io.jenkins.plugins.berth.engine.claim.HostClaim;
import io.jenkins.plugins.berth.engine.claim.HostPod;
import io.jenkins.plugins.berth.engine.claim.Login;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.inventory.Host;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = {
            "Wait for a host, run a command on it over SSH, free the host and exit with the command's status.",
            "One word is a line for the host's sh; several are a program and its arguments."
        })
final class RunCommand extends ClaimingCommand {
    @Option(
            names = {"-e", "--export"},
            split = "[, ]+",
            splitSynopsisLabel = ",",
            paramLabel = "NAME",
            description = "Environment variables to pass on (KANSIBLE_EXPORT_ENV_VARS).")
    private List<String> exported = new ArrayList<>();

    @Option(
            names = {"-L", "--forward"},
            paramLabel = "PORT[:HOST_PORT]",
            description = "Forward a local port to a port of the host.")
    private List<String> forwards = new ArrayList<>();

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "Where forwarded ports listen; 127.0.0.1 by default, every address in a pod.")
    private String bind = "";

    @Option(names = "--pod", paramLabel = "NAME", description = "The pod that this runs in (POD_NAME).")
    private String podName = "";

    @Mixin
    private SshOptions ssh;

    @Override
    protected int run() {
        RemoteScript script = new RemoteScript(command(), exportedVariables());
        Map<Integer, Integer> ports = forwardedPorts();
        try (Cluster cluster = store.folder(environment()).isPresent() ? null : clusterOptions.connect(environment())) {
            Optional<HostPod> pod = cluster == null ? Optional.empty() : pod(cluster);
            InventoryOptions.Found found = pod.filter(own -> !inventoryOptions.isGiven())
                    .flatMap(HostPod::inventory)
                    .map(source ->
                            new InventoryOptions.Found(source.read(Objects.requireNonNull(cluster), events()), source))
                    .orElseGet(() -> inventoryOptions.read(clusterOptions, environment(), in(), events()));
            Login login = login();
            SshRoutes routes = new SshRoutes(login, ssh, environment(), events());
            Map<String, Host> hosts = new LinkedHashMap<>();
            login.candidates(found.inventory(), pattern(), routes::knowsUserOf, events())
                    .forEach(host -> hosts.put(host.name(), host));
            Map<String, SshTarget> targets = new HashMap<>();
            hosts.forEach((name, host) -> targets.put(name, routes.to(host)));
            pod.ifPresent(own -> own.ports().forEach(port -> ports.putIfAbsent(port, port)));
            String listenOn = bind.isEmpty() ? (pod.isPresent() ? "0.0.0.0" : "127.0.0.1") : bind;
            Function<HostClaim.Grant, Job> start = grant -> {
                String name = grant.hosts().get(0);
                SshTarget target = Objects.requireNonNull(targets.get(name));
                pod.ifPresent(
                        own -> own.annotate(Objects.requireNonNull(hosts.get(name)), pool.name(), found.source()));
                return RemoteJob.start(
                        () -> SshConnection.open(target, environment(), events())
                                .forwarding(listenOn, ports),
                        script,
                        all ? InputStream.nullInputStream() : in());
            };
            List<String> names = List.copyOf(hosts.keySet());
            return all ? onEach(Batches.of(names, 1), pod, start) : onSome(names, 1, pod, start);
        }
    }

    /** A pod that was only guessed may belong to another cluster or namespace than the claims. */
    private Optional<HostPod> pod(Cluster cluster) {
        String namespace = clusterOptions.namespace(environment());
        String named = podName.isEmpty() ? environment().getOrDefault("POD_NAME", "") : podName;
        if (!named.isEmpty()) {
            return Optional.of(HostPod.named(named, cluster, namespace));
        }
        String guessed = environment().getOrDefault("HOSTNAME", "");
        if (guessed.isEmpty() || !environment().containsKey("KUBERNETES_SERVICE_HOST")) {
            return Optional.empty();
        }
        try {
            return Optional.of(HostPod.named(guessed, cluster, namespace));
        } catch (BerthException e) {
            events().warning("the claim is not tied to a pod: " + e.getMessage());
            return Optional.empty();
        }
    }

    private Map<String, String> exportedVariables() {
        List<String> names = new ArrayList<>(exported);
        names.addAll(List.of(
                environment().getOrDefault("KANSIBLE_EXPORT_ENV_VARS", "").split("[,\\s]+", -1)));
        names.removeIf(String::isEmpty);
        Map<String, String> variables = new LinkedHashMap<>();
        for (String name : names) {
            if (!name.matches("[A-Za-z_]\\w*")) {
                throw new BerthException("cannot export " + name.replaceFirst("=.*", "=...") + ": give only a name");
            }
            String value = environment().get(name);
            if (value == null) {
                events().warning(name + " is not set, and is not exported");
            } else {
                variables.put(name, value);
            }
        }
        return variables;
    }

    private Map<Integer, Integer> forwardedPorts() {
        Map<Integer, Integer> ports = new LinkedHashMap<>();
        for (String forward : forwards) {
            String[] ends = forward.split(":", -1);
            if (ends.length > 2 || !Arrays.stream(ends).allMatch(SshTarget::isPort)) {
                throw new BerthException("--forward takes PORT or PORT:HOST_PORT, not " + forward);
            }
            ports.put(Integer.valueOf(ends[0]), Integer.valueOf(ends[ends.length - 1]));
        }
        return ports;
    }
}
