package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.Batches;
import io.jenkins.plugins.berth.engine.claim.ClaimFiles;
import io.jenkins.plugins.berth.engine.claim.HostClaim;
import io.jenkins.plugins.berth.engine.claim.Login;
import io.jenkins.plugins.berth.engine.inventory.Host;
import io.jenkins.plugins.berth.engine.inventory.Inventory;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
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
    private @Nullable Integer count;

    @Option(
            names = "--batch",
            paramLabel = "N",
            description = "With --all, how many hosts to hold at a time; by default all.")
    private @Nullable Integer batch;

    @Override
    protected int run() {
        List<String> command = command();
        if (all ? count != null : batch != null) {
            throw new BerthException(all ? "--all takes --batch, not --count" : "--batch needs --all");
        }
        Inventory inventory = inventoryOptions
                .read(clusterOptions, environment(), in(), events())
                .inventory();
        Login login = login();
        List<String> hosts = login.candidates(inventory, pattern(), events()).stream()
                .map(Host::name)
                .toList();
        Path folder = Path.of(System.getProperty("java.io.tmpdir"), "berth-claim-" + UUID.randomUUID());
        Function<HostClaim.Grant, Job> start = grant -> {
            ClaimFiles.delete(folder);
            Map<String, String> variables =
                    new HashMap<>(ClaimFiles.write(folder, inventory, grant, login, environment()));
            store.folder(environment()).ifPresent(claims -> variables.put(StoreOption.VARIABLE, claims.toString()));
            return LocalJob.start(command, environment(), variables, folder);
        };
        try {
            return all
                    ? onEach(Batches.of(hosts, batch), Optional.empty(), start)
                    : onSome(hosts, Objects.requireNonNullElse(count, 1), Optional.empty(), start);
        } finally {
            ClaimFiles.delete(folder);
        }
    }
}
