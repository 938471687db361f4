package io.jenkins.plugins.berth.cli.endpoint;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.endpoint.Endpoints;
import io.jenkins.plugins.berth.engine.endpoint.MonEndpoints;
import io.jenkins.plugins.berth.engine.endpoint.MonRequest;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth mon endpoint}. */
@Command(
        name = "endpoint",
        description = "Make Ceph monitors' Services, record their IPs and print mon_host.",
        sortOptions = false)
final class EndpointCommand extends BerthCommand {
    enum Format {
        HOST,
        CONF,
        JSON,
        YAML
    }

    @Parameters(
            arity = "0..*",
            paramLabel = "ID",
            split = ",",
            description = "The monitors, such as a b c; by default the current ones.")
    private List<String> ids = new ArrayList<>();

    @Option(
            names = "--ceph-version",
            paramLabel = "VERSION",
            description = "A number, a name or the output of 'ceph --version'; by default one with msgr2.")
    private String version = "";

    @Option(names = "--port", paramLabel = "PORT", description = "The Services' msgr1 port; by default 6789.")
    private @Nullable Integer port;

    @Option(names = "--msgr2-only", description = "Offer only msgr2, on 3300.")
    private boolean msgr2Only;

    @Option(
            names = "--owner",
            paramLabel = "APIVERSION/KIND/NAME",
            description = "The object with which the Services are to be deleted.")
    private String owner = "";

    @Option(names = "--ip-family", paramLabel = "FAMILY", description = "IPv4 or IPv6; by default the cluster's first.")
    private String ipFamily = "";

    @Option(names = "--dry-run", description = "Say what would change, and change nothing.")
    private boolean dryRun;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "host (the value of mon_host; the default), conf (a ceph.conf), json or yaml.")
    private Format format = Format.HOST;

    @Mixin
    private ClusterOptions clusterOptions;

    @Override
    protected int run() {
        MonRequest request = request();
        try (Cluster cluster = clusterOptions.connect(environment())) {
            MonEndpoints result = new Endpoints(cluster, events()).expose(request);
            out().print(
                            switch (format) {
                                case HOST -> result.monHost() + "\n";
                                case CONF -> result.cephConf();
                                case JSON -> Json.write(result.toMap(), Json.Option.INSERTION_ORDER) + "\n";
                                case YAML -> Yaml.write(result.toMap());
                            });
        }
        return 0;
    }

    private MonRequest request() {
        MonRequest.Builder request = MonRequest.of(ids)
                .namespace(clusterOptions.chosenNamespace(environment()).orElse(""))
                .cephVersion(version)
                .msgr2Only(msgr2Only)
                .owner(owner)
                .ipFamily(ipFamily)
                .dryRun(dryRun);
        Optional.ofNullable(port).ifPresent(request::port);
        return request.build();
    }
}
