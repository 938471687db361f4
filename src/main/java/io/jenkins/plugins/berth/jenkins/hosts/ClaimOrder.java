package io.jenkins.plugins.berth.jenkins.hosts;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.claim.ClaimFiles;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.claim.Holder;
import io.jenkins.plugins.berth.engine.claim.HostClaim;
import io.jenkins.plugins.berth.engine.claim.Login;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.inventory.Host;
import io.jenkins.plugins.berth.engine.inventory.Inventory;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import io.jenkins.plugins.berth.jenkins.execution.Agent;
import io.jenkins.plugins.berth.jenkins.execution.AgentWork;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A step's arguments, resolved. It holds secrets, and is never saved.
 *
 * @param place null to keep the claim on the controller
 * @param batch how many of all matching hosts to hold at a time; null if {@code count} of them will do
 */
record ClaimOrder(
        InventorySource source,
        String pattern,
        Login login,
        @Nullable Place place,
        String pool,
        int count,
        @Nullable Integer batch,
        boolean onController,
        @Nullable Duration timeout,
        Duration lease)
        implements Serializable {
    record Place(Connection connection, String namespace, ClusterChoice choice) implements Serializable {}

    ClaimRequest.Builder request(Holder holder, List<String> candidates) {
        return ClaimRequest.of(holder, pattern, candidates)
                .pool(pool)
                .count(count)
                .lease(lease)
                .session(holder.id());
    }

    private Login loginOn(Agent agent, Events events) {
        return login.withDefaults(InventorySource.configOf(agent, onController, events));
    }

    /** Reads the inventory, and returns the names of the hosts that match. */
    record FindCandidates(ClaimOrder order) implements AgentWork<ArrayList<String>> {
        @Override
        public ArrayList<String> run(Agent agent) throws IOException {
            Inventory inventory = order.source.read(agent, agent.events());
            return order.loginOn(agent, agent.events()).candidates(inventory, order.pattern, agent.events()).stream()
                    .map(Host::name)
                    .collect(Collectors.toCollection(ArrayList::new));
        }
    }

    /** Reads the inventory again, so that its variables never leave the agent, and returns the block's environment. */
    record WriteFiles(ClaimOrder order, HostClaim.Grant grant, String folder)
            implements AgentWork<HashMap<String, String>> {
        @Override
        public HashMap<String, String> run(Agent agent) throws IOException {
            Path path = Path.of(folder);
            ClaimFiles.delete(path);
            Files.createDirectories(path.resolveSibling(""));
            Inventory inventory = order.source.read(agent, Events.NONE);
            return new HashMap<>(
                    ClaimFiles.write(path, inventory, grant, order.loginOn(agent, Events.NONE), agent.environment()));
        }
    }
}
