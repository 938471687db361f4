package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.BerthVersion;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code berth version}. */
@Command(
        description = "Show the versions of Berth, of the Helm that it matches, and of the cluster.",
        customSynopsis = "berth version [flags]")
final class VersionCommand extends BerthCommand {
    private static final String HELM = "v4.2.0";

    @Mixin
    private ClusterOptions clusterOptions;

    @Mixin
    private OutputOptions output;

    @Option(names = "--short", description = "Print one word, which starts with Helm's version.")
    private boolean brief;

    @Option(
            names = "--template",
            paramLabel = "TEMPLATE",
            description = "A Go template of .Version (Helm's) and .BerthVersion.")
    private String template = "";

    @Override
    protected int run() {
        String berth = BerthVersion.current();
        if (!template.isEmpty()) {
            out().print(FlagTemplate.render("--template", template, Map.of("Version", HELM, "BerthVersion", berth)));
        } else if (brief) {
            out().println(HELM + "+berth." + berth);
        } else {
            Optional<String> kubernetes = clusterVersion();
            Map<String, Object> data = new TreeMap<>(Map.of("berth", berth, "helm", HELM));
            kubernetes.ifPresent(version -> data.put("kubernetes", version));
            output.print(
                    out(),
                    () -> "Berth: " + berth + "\nHelm: " + HELM + "\nKubernetes: " + kubernetes.orElse("unknown")
                            + "\n",
                    () -> data);
        }
        return 0;
    }

    /** Scripts ask for the version before there is a cluster, so having none is no failure. */
    private Optional<String> clusterVersion() {
        try (Cluster cluster = clusterOptions.connect(environment())) {
            return Optional.of(cluster.discovery().serverVersion());
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            events().warning(e.getMessage());
            return Optional.empty();
        }
    }
}
