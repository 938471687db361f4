package io.jenkins.plugins.berth.cli.operator.internal.watches;

import io.fabric8.kubernetes.api.model.LabelSelector;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One entry of a watches file. A zero period means the operator's own. */
public record Watch(
        Kind kind,
        Automation automation,
        Map<String, Object> vars,
        @Nullable Finalizer finalizer,
        @Nullable LabelSelector selector,
        Duration reconcilePeriod,
        int maxRunnerArtifacts,
        Set<Kind> blacklist,
        Set<Feature> features) {

    public record Finalizer(String name, Automation automation, Map<String, Object> vars) {}

    public enum Feature {
        MANAGE_STATUS("manageStatus", true),
        WATCH_DEPENDENTS("watchDependentResources", true),
        WATCH_CLUSTER_SCOPED("watchClusterScopedResources", false),
        WATCH_ANNOTATIONS("watchAnnotationsChanges", false),
        SNAKE_CASE("snakeCaseParameters", true),
        MARK_UNSAFE("markUnsafe", false);

        final String key;
        final boolean byDefault;

        Feature(String key, boolean byDefault) {
            this.key = key;
            this.byDefault = byDefault;
        }
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }
}
