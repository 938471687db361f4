package io.jenkins.plugins.berth.cli.endpoint;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.endpoint.Endpoints;
import io.jenkins.plugins.berth.engine.endpoint.ReplsetEndpoint;
import io.jenkins.plugins.berth.engine.endpoint.ReplsetRequest;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth replset expose}. */
@Command(
        name = "expose",
        description = "Make a replica set's Services, wait for its addresses and print its URI.",
        sortOptions = false)
final class ExposeCommand extends BerthCommand {
    enum Format {
        URI,
        JSON,
        YAML
    }

    @Parameters(index = "0", paramLabel = "CLUSTER", description = "The MongoDB cluster's name.")
    private String mongoCluster = "";

    @Parameters(index = "1", paramLabel = "REPLSET", description = "The replica set's name.")
    private String replset = "";

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            description = "Give each member a Service: ClusterIP, NodePort or LoadBalancer.")
    private String type = "";

    @Option(
            names = "--members",
            paramLabel = "N",
            description = "How many pods to wait for; by default as many as their StatefulSets want.")
    private @Nullable Integer members;

    @Option(names = "--port", paramLabel = "PORT", description = "MongoDB's port; by default 27017.")
    private @Nullable Integer port;

    @Option(
            names = {"-l", "--selector"},
            paramLabel = "KEY=VALUE",
            split = ",",
            description = "The pods' labels; by default the Percona operator's.")
    private Map<String, String> selector = new LinkedHashMap<>();

    @Option(names = "--dns-suffix", paramLabel = "SUFFIX", description = "By default svc.cluster.local.")
    private String dnsSuffix = "";

    @Option(
            names = "--traffic-policy",
            paramLabel = "POLICY",
            description = "Local or Cluster; by default Local for NodePort and Cluster for LoadBalancer.")
    private String trafficPolicy = "";

    @Option(names = "--annotation", paramLabel = "KEY=VALUE", description = "An annotation for every member's Service.")
    private Map<String, String> annotations = new LinkedHashMap<>();

    @Option(
            names = "--member-annotation",
            paramLabel = "POD:KEY=VALUE",
            description = "An annotation for one member's Service.")
    private Map<String, String> memberAnnotations = new LinkedHashMap<>();

    @Option(
            names = "--node-port",
            paramLabel = "POD=PORT",
            split = ",",
            description = "A fixed node port for a member.")
    private Map<String, Integer> nodePorts = new LinkedHashMap<>();

    @Option(names = "--source-range", paramLabel = "CIDR", split = ",", description = "Who may use the load balancers.")
    private List<String> sourceRanges = new ArrayList<>();

    @Option(names = "--ready-only", description = "Do not publish the addresses of pods that are not ready.")
    private boolean readyOnly;

    @Option(names = "--ip-family", paramLabel = "FAMILY", description = "IPv4 or IPv6; by default the cluster's first.")
    private String ipFamily = "";

    @Option(names = "--timeout", paramLabel = "TIME", description = "How long to wait; by default 5m.")
    private @Nullable Duration timeout;

    @Option(names = "--prune", description = "With no type, delete the members' Services that an earlier run made.")
    private boolean prune;

    @Option(names = "--dry-run", description = "Say what would change; change nothing and wait for nothing.")
    private boolean dryRun;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "uri (the default), json or yaml.")
    private Format format = Format.URI;

    @Mixin
    private ClusterOptions clusterOptions;

    @Override
    protected int run() {
        ReplsetRequest request = request();
        try (Cluster cluster = clusterOptions.connect(environment())) {
            ReplsetEndpoint result = new Endpoints(cluster, events()).expose(request);
            out().print(
                            switch (format) {
                                case URI -> result.uri() + "\n";
                                case JSON -> Json.write(result.toMap(), Json.Option.INSERTION_ORDER) + "\n";
                                case YAML -> Yaml.write(result.toMap());
                            });
        }
        return 0;
    }

    private ReplsetRequest request() {
        ReplsetRequest.Builder request = ReplsetRequest.of(mongoCluster, replset)
                .namespace(clusterOptions.chosenNamespace(environment()).orElse(""))
                .type(type)
                .selector(selector)
                .dnsSuffix(dnsSuffix)
                .trafficPolicy(trafficPolicy)
                .annotations(annotations)
                .memberAnnotations(memberAnnotations)
                .sourceRanges(sourceRanges)
                .publishNotReadyAddresses(!readyOnly)
                .ipFamily(ipFamily)
                .prune(prune)
                .dryRun(dryRun);
        nodePorts.forEach(request::nodePort);
        Optional.ofNullable(members).ifPresent(request::members);
        Optional.ofNullable(port).ifPresent(request::port);
        Optional.ofNullable(timeout).ifPresent(request::timeout);
        return request.build();
    }
}
