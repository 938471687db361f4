package io.jenkins.plugins.berth.cli.demo;

import io.jenkins.plugins.berth.cli.Berth;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.cluster.Deadline;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.cluster.Watch;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Runs an upgrade as a process of its own, and kills it when its rollout has begun. */
final class KilledUpgrade {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private KilledUpgrade() {}

    static void run(List<String> arguments, Map<String, String> environment) {
        ProcessBuilder command =
                Berth.process(arguments).redirectOutput(Redirect.DISCARD).redirectError(Redirect.INHERIT);
        command.environment().clear();
        command.environment().putAll(environment);
        try (Cluster cluster = Cluster.connect(Connection.ambient(environment).build());
                Watch rollouts = cluster.watch(Query.of("apps/v1", "ReplicaSet").in(cluster.defaultNamespace()))) {
            Process upgrade = command.start();
            try {
                if (rollouts.next(Deadline.after(PATIENCE)).isEmpty()) {
                    throw new BerthException("the upgrade that was to be killed never began its rollout");
                }
            } finally {
                upgrade.destroyForcibly().onExit().join();
            }
        } catch (IOException e) {
            throw new BerthException("cannot start another berth process: " + e.getMessage(), e);
        }
    }
}
