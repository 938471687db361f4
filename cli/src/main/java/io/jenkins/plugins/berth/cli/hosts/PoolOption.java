package io.jenkins.plugins.berth.cli.hosts;

import io.jenkins.plugins.berth.engine.claim.ClaimRequest;
import picocli.CommandLine.Option;

/** The {@code --pool} flag. */
final class PoolOption {
    @Option(
            names = "--pool",
            paramLabel = "NAME",
            description =
                    "Keeps apart inventories that use the same names for different hosts; \"default\" by default.")
    private String name = ClaimRequest.DEFAULT_POOL;

    String name() {
        return name;
    }
}
