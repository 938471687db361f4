package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.engine.claim.ClaimFiles;
import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.inventory.Inventory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "claim",
        description = {
            "Wait for a host, run a local command, free the host and exit with the command's status.",
            "The command gets BERTH_HOST, BERTH_HOST_ADDRESS, BERTH_HOST_USER, BERTH_HOST_PORT, BERTH_HOSTS and"
                    + " ANSIBLE_INVENTORY."
        })
final class ClaimCommand extends ClaimingCommand {
    @Option(names = "--count", paramLabel = "N", description = "How many hosts to claim, all or none; 1 by default.")
    private int count = 1;

    @Override
    protected int run() {
        List<String> command = command();
        Inventory inventory = inventoryOptions
                .read(clusterOptions, environment(), in(), events())
                .inventory();
        ClaimRequest request = request(login().candidates(inventory, pattern(), events()), Optional.empty())
                .count(count)
                .build();
        Path folder = Path.of(System.getProperty("java.io.tmpdir"), "berth-claim-" + UUID.randomUUID());
        try (Cluster cluster = clusterOptions.connect(environment())) {
            return whileHolding(cluster, request, grant -> {
                Map<String, String> variables = ClaimFiles.write(folder, inventory, grant, login(), environment());
                return LocalJob.start(command, environment(), variables, folder);
            });
        } finally {
            ClaimFiles.delete(folder);
        }
    }
}
