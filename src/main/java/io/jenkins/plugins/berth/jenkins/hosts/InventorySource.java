package io.jenkins.plugins.berth.jenkins.hosts;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.claim.ClusterInventory;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.inventory.AnsibleConfig;
import io.jenkins.plugins.berth.engine.inventory.Inventory;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.Stream;

/** Where a step's inventory comes from. It is read on the agent. */
sealed interface InventorySource extends Serializable {
    Inventory read(Agent agent, Events events) throws IOException;

    /** The built-in node reads no configuration but the workspace's. */
    static AnsibleConfig configOf(Agent agent, boolean onController, Events events) {
        return AnsibleConfig.of(
                agent.workspace(),
                agent.environment(),
                file -> !onController || isInside(agent.workspace(), file),
                events);
    }

    private static boolean isInside(Path workspace, Path file) {
        try {
            return file.toRealPath().startsWith(workspace.toRealPath());
        } catch (IOException e) {
            return false;
        }
    }

    /** The one that Ansible would use. */
    record Configured(String otherwise, boolean onController) implements InventorySource {
        @Override
        public Inventory read(Agent agent, Events events) throws IOException {
            Path path = configOf(agent, onController, Events.NONE)
                    .inventory()
                    .orElseThrow(() -> new BerthException(otherwise + ", or name an inventory in ansible.cfg"));
            return new InFiles(path.toString(), onController).read(agent, events);
        }
    }

    record InFiles(String path, boolean onController) implements InventorySource {
        @Override
        public Inventory read(Agent agent, Events events) throws IOException {
            Path file = agent.workspace().resolve(path);
            if (onController) {
                requireInside(agent.workspace(), file);
                if (!Files.isDirectory(file)) {
                    requireInside(agent.workspace(), file.resolveSibling("group_vars"));
                    requireInside(agent.workspace(), file.resolveSibling("host_vars"));
                }
            }
            return Inventory.read(file, events);
        }

        private void requireInside(Path workspace, Path part) throws IOException {
            if (!Files.exists(part)) {
                return;
            }
            Path real = workspace.toRealPath();
            try (Stream<Path> files = Files.walk(part, FileVisitOption.FOLLOW_LINKS)) {
                for (Iterator<Path> each = files.iterator(); each.hasNext(); ) {
                    if (!each.next().toRealPath().startsWith(real)) {
                        throw new BerthException("on the built-in node, the inventory " + path
                                + " must be in the workspace, and so must what it links to");
                    }
                }
            } catch (UncheckedIOException e) {
                throw new BerthException("cannot read " + part + ": " + e.getMessage(), e);
            }
        }
    }

    record Text(String name, String text) implements InventorySource {
        @Override
        public Inventory read(Agent agent, Events events) {
            return Inventory.parse(name, text, events);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    record InCluster(ClaimOrder.Place place, String reference) implements InventorySource {
        @Override
        public Inventory read(Agent agent, Events events) {
            try (Cluster cluster = agent.connect(place.connection())) {
                return ClusterInventory.named(reference, cluster, place.namespace())
                        .read(cluster, events);
            }
        }
    }
}
