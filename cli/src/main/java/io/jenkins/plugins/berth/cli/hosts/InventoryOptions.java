package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.claim.ClusterInventory;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.inventory.AnsibleConfig;
import io.jenkins.plugins.berth.engine.inventory.Inventory;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the inventory comes from. */
final class InventoryOptions {
    /** An inventory, and the object that holds it unless it is a file. */
    record Found(Inventory inventory, @Nullable ClusterInventory source) {}

    @Option(
            names = {"-i", "--inventory"},
            paramLabel = "PATH",
            description =
                    "An inventory file or folder, or - for standard input (ANSIBLE_INVENTORY, or that of ansible.cfg).")
    private List<String> paths = new ArrayList<>();

    @Option(
            names = "--inventory-from",
            paramLabel = "KIND/NAME[/KEY]",
            description = "A ConfigMap, a Secret, or a workload annotated with kansible.fabric8.io/host-inventory.")
    private String reference = "";

    boolean isGiven() {
        return !paths.isEmpty() || isInCluster();
    }

    boolean isInCluster() {
        return !reference.isEmpty();
    }

    Found read(ClusterOptions clusterOptions, Map<String, String> environment, InputStream in, Events events) {
        if (paths.size() + (isInCluster() ? 1 : 0) > 1) {
            throw new BerthException("give one inventory; to combine several, put them in a folder");
        }
        if (isInCluster()) {
            try (Cluster cluster = clusterOptions.connect(environment)) {
                ClusterInventory source =
                        ClusterInventory.named(reference, cluster, clusterOptions.namespace(environment));
                return new Found(source.read(cluster, events), source);
            }
        }
        String path = paths.isEmpty()
                ? AnsibleConfig.of(Path.of(""), environment, Events.NONE)
                        .inventory()
                        .map(Path::toString)
                        .orElse("")
                : paths.get(0);
        if (path.isEmpty()) {
            throw new BerthException("name an inventory with -i or --inventory-from, or in ansible.cfg");
        }
        return new Found(
                path.equals("-") ? Inventory.read("standard input", in, events) : Inventory.read(Path.of(path), events),
                null);
    }
}
