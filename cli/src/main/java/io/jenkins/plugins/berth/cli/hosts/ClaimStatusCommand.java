package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.cli.Table;
import io.jenkins.plugins.berth.engine.claim.ClaimStatus;
import io.jenkins.plugins.berth.engine.inventory.Inventory;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "status", description = "Show who holds which hosts, and who is waiting.")
final class ClaimStatusCommand extends BerthCommand {
    @Parameters(arity = "0..1", paramLabel = "PATTERN", description = "With an inventory, the hosts to show as free.")
    private String pattern = "all";

    @Mixin
    private InventoryOptions inventory;

    @Mixin
    private PoolOption pool;

    @Mixin
    private StoreOption store;

    @Mixin
    private OutputOptions output;

    @Mixin
    private ClusterOptions clusterOptions;

    @Override
    protected int run() {
        Set<String> free = new LinkedHashSet<>();
        if (inventory.isGiven()) {
            Inventory hosts = inventory
                    .read(clusterOptions, environment(), in(), events())
                    .inventory();
            hosts.select(pattern, events()).forEach(host -> free.add(host.name()));
        }
        return store.using(clusterOptions, environment(), claims -> {
            List<ClaimStatus> all = claims.status().stream()
                    .filter(claim -> claim.pool().equals(pool.name()))
                    .toList();
            all.forEach(claim -> claim.hosts().forEach(free::remove));
            output.print(out(), () -> table(all, free), () -> data(all, free));
            return 0;
        });
    }

    private static String table(List<ClaimStatus> claims, Set<String> free) {
        Table table = new Table().row("HOSTS", "STATE", "HOLDER", "SINCE");
        for (ClaimStatus claim : claims) {
            table.row(claim.subject(), claim.state().label(), claim.holder().name(), claim.since());
        }
        free.forEach(host -> table.row(host, "free", "", ""));
        return table.toString();
    }

    private Map<String, Object> data(List<ClaimStatus> claims, Set<String> free) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("claims", claims.stream().map(ClaimStatusCommand::data).toList());
        if (inventory.isGiven()) {
            data.put("free", List.copyOf(free));
        }
        return data;
    }

    private static Map<String, Object> data(ClaimStatus claim) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("holder", claim.holder().name());
        data.put("state", claim.state().label());
        data.put("hosts", claim.hosts());
        data.put("pattern", claim.pattern());
        data.put("count", claim.count());
        data.put("since", claim.since().toString());
        return data;
    }
}
