package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.HostPod;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.inventory.Host;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "prune", description = "Delete the running pods whose host has left the inventory.")
final class PruneCommand extends BerthCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "PATTERN",
            description = "The hosts that count as present; all by default.")
    private String pattern = "all";

    @Option(
            names = {"-l", "--selector"},
            paramLabel = "LABELS",
            description = "Consider only pods with these labels.")
    private String selector = "";

    @Option(names = "--dry-run", description = "Only say which pods would be deleted.")
    private boolean dryRun;

    @Mixin
    private InventoryOptions inventory;

    @Mixin
    private PoolOption pool;

    @Mixin
    private ClusterOptions clusterOptions;

    @Override
    protected int run() {
        if (!inventory.isGiven()) {
            throw new BerthException("name an inventory with -i or --inventory-from");
        }
        try (Cluster cluster = clusterOptions.connect(environment())) {
            // Pods first: one that takes a newly added host after this is not judged by the older inventory.
            List<HostPod> pods =
                    HostPod.running(cluster, clusterOptions.namespace(environment()), selector, pool.name());
            InventoryOptions.Found found = inventory.read(clusterOptions, environment(), in(), events());
            Set<String> present = found.inventory().select(pattern, events()).stream()
                    .map(Host::name)
                    .collect(Collectors.toSet());
            if (present.isEmpty()) {
                throw new BerthException("no host of " + found.inventory().name() + " matches \"" + pattern
                        + "\"; rather than delete every pod, nothing was done");
            }
            for (HostPod pod : pods) {
                if (!present.contains(pod.host()) && pod.takesHostFrom(found.source()) && (dryRun || pod.delete())) {
                    out().println((dryRun ? "Would delete" : "Deleted") + " pod " + pod.name() + ", whose host "
                            + pod.host() + " has left the inventory");
                }
            }
        }
        return 0;
    }
}
