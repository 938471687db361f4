package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.claim.ClaimStatus;
import io.jenkins.plugins.berth.engine.claim.HostClaims;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "release", description = "Take hosts away from their holders, whose commands are stopped.")
final class ReleaseHostCommand extends BerthCommand {
    @Parameters(paramLabel = "HOST", description = "A held host. The other hosts of its claim are freed with it.")
    private List<String> hosts = new ArrayList<>();

    @Option(
            names = "--holder",
            paramLabel = "NAME",
            description = "Only this holder's claims; without hosts, all of them.")
    private String holder = "";

    @Mixin
    private PoolOption pool;

    @Mixin
    private StoreOption store;

    @Mixin
    private ClusterOptions clusterOptions;

    @Override
    protected int run() {
        if (hosts.isEmpty() && holder.isEmpty()) {
            throw new BerthException("name a host or a --holder");
        }
        return store.using(clusterOptions, environment(), this::release);
    }

    private int release(HostClaims claims) {
        List<ClaimStatus> chosen = chosen(claims.status());
        String by = System.getProperty("user.name");
        chosen.forEach(claim -> claims.askToRelease(claim.id(), by));
        for (ClaimStatus claim : chosen) {
            boolean stays = !claims.awaitRelease(claim.id());
            out().println(
                            stays
                                    ? "Told " + claim.holder().name() + " to stop; " + claim.subject()
                                            + " will be free when it has"
                                    : "Released " + claim.subject() + " from "
                                            + claim.holder().name());
        }
        return 0;
    }

    private List<ClaimStatus> chosen(List<ClaimStatus> all) {
        List<ClaimStatus> chosen = all.stream()
                .filter(claim -> claim.pool().equals(pool.name()))
                .filter(claim -> holder.isEmpty() || claim.holder().name().equals(holder))
                .filter(claim -> hosts.isEmpty() || !Collections.disjoint(hosts, claim.hosts()))
                .toList();
        for (String host : hosts) {
            if (chosen.stream().noneMatch(claim -> claim.hosts().contains(host))) {
                throw new BerthException(host + " is not held" + (holder.isEmpty() ? "" : " by " + holder)
                        + "; see 'berth hosts status'");
            }
        }
        if (chosen.isEmpty()) {
            throw new BerthException(holder + " has no claim; see 'berth hosts status'");
        }
        return chosen;
    }
}
