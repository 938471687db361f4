package io.jenkins.plugins.berth.jenkins.part;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.values.ValuePath;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.Promotion;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.jenkins.argument.Argument;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterArguments;
import io.jenkins.plugins.berth.jenkins.cluster.ClusterChoice;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The part of a step that says which release to promote, and on which conditions. */
@Restricted(NoExternalUse.class)
public final class PromotionArguments {
    private static final List<String> ADDRESS = List.of("kubeCluster", "credentialsId", "serverUrl", "caCertificate");
    private static final List<String> KEYS = Stream.concat(
                    Stream.of("name", "namespace", "kubeContext"), ADDRESS.stream())
            .toList();

    public static final Argument<Map<String, String>> FROM =
            Argument.pairs("from", "Source", "key=value").required().checkedBy(PromotionArguments::checkSource);
    public static final Argument<List<String>> CARRY =
            Argument.list("carry", "Values to carry").checkedBy(paths -> paths.forEach(ValuePath::parse));
    public static final Argument<Duration> SOAK =
            Argument.duration("soak", "Least age of the source").neverEmpty();

    /** Needed only if the source's chart came from a workspace. */
    public static final Argument<String> CHART = Argument.text("chart", "Chart");

    private PromotionArguments() {}

    /** The target's, unless the source names a cluster or context of its own. */
    public static Connection connection(Build build, ReleasePlace target) throws IOException {
        return Set.of("name", "namespace").containsAll(build.get(FROM).keySet())
                ? target.connection()
                : cluster(build).connectionFor(build);
    }

    private static ClusterChoice cluster(Build build) {
        Map<String, String> from = build.get(FROM);
        if (ADDRESS.stream().anyMatch(from::containsKey)) {
            return new ClusterChoice(
                    from.getOrDefault("kubeCluster", ""),
                    from.getOrDefault("credentialsId", ""),
                    from.getOrDefault("serverUrl", ""),
                    from.getOrDefault("caCertificate", ""),
                    from.getOrDefault("kubeContext", ""));
        }
        ClusterChoice target = ClusterArguments.choice(build);
        return new ClusterChoice(
                target.name(),
                target.credentialsId(),
                target.serverUrl(),
                target.caCertificate(),
                from.getOrDefault("kubeContext", target.context()));
    }

    /** Its name is the target's unless it has one, and so is its namespace unless its named cluster has one. */
    public static Promotion.Source source(Build build, ReleaseId target) {
        Map<String, String> from = build.get(FROM);
        ClusterChoice cluster = cluster(build);
        String namespace =
                from.getOrDefault("namespace", from.containsKey("kubeCluster") ? cluster.namedNamespace() : "");
        return new Promotion.Source(
                new ReleaseId(
                        namespace.isEmpty() ? target.namespace() : namespace, from.getOrDefault("name", target.name())),
                cluster.name().isEmpty() ? cluster.context() : cluster.name(),
                build.get(CARRY),
                build.find(SOAK).orElse(Duration.ZERO));
    }

    private static void checkSource(Map<String, String> from) {
        from.forEach((key, value) -> {
            if (!KEYS.contains(key)) {
                throw new BerthException("has no key \"" + key + "\"; its keys are " + String.join(", ", KEYS));
            }
            if (value.isBlank()) {
                throw new BerthException(key + " is empty; leave it out to use the default");
            }
        });
    }
}
