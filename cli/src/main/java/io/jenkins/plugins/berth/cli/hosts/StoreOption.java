package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.engine.claim.HostClaims;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import picocli.CommandLine.Option;

/** Where claims are kept: in a folder if one is named, and else in the cluster. */
final class StoreOption {
    @Option(
            names = "--claims-dir",
            paramLabel = "DIR",
            description = "Keep the claims in this local folder, and use no cluster (BERTH_CLAIMS_DIR).")
    private String folder = "";

    static final String VARIABLE = "BERTH_CLAIMS_DIR";

    Optional<Path> folder(Map<String, String> environment) {
        return Optional.of(folder.isEmpty() ? environment.getOrDefault(VARIABLE, "") : folder)
                .filter(name -> !name.isEmpty())
                .map(name -> Path.of(name).toAbsolutePath());
    }

    /** Opens the claims for as long as the work takes, and returns its exit status. */
    int using(ClusterOptions clusterOptions, Map<String, String> environment, ToIntFunction<HostClaims> work) {
        Optional<Path> local = folder(environment);
        try (Cluster cluster = local.isPresent() ? null : clusterOptions.connect(environment);
                HostClaims claims = cluster == null
                        ? HostClaims.inFolder(local.orElseThrow())
                        : HostClaims.inCluster(cluster, clusterOptions.namespace(environment))) {
            return work.applyAsInt(claims);
        }
    }
}
