package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.ClusterLookup;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.cluster.Discovery;
import io.jenkins.plugins.berth.engine.cluster.ObjectRef;
import io.jenkins.plugins.berth.engine.cluster.Query;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.internal.object.KindCatalog;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What templates see of the cluster, with the kinds of the CRDs that are about to be applied. */
public record ClusterView(Cluster cluster, KindCatalog catalog, OperationOptions.DryRun dryRun)
        implements ClusterLookup {
    private static final Pattern VERSION = Pattern.compile("v?(\\d+)\\.(\\d+)");

    /** A client-side dry run looks nothing up, as in Helm. */
    ClusterLookup lookup() {
        return dryRun == OperationOptions.DryRun.CLIENT ? ClusterLookup.NONE : this;
    }

    public Capabilities capabilities() {
        Discovery discovery = cluster.discovery();
        Set<String> apiVersions = new LinkedHashSet<>(discovery.apiVersions());
        Stream.concat(discovery.resources().stream(), catalog.expected().stream())
                .forEach(resource -> {
                    apiVersions.add(resource.apiVersion());
                    apiVersions.add(resource.apiVersion() + "/" + resource.kind());
                });
        String version = discovery.serverVersion();
        Matcher numbers = VERSION.matcher(version);
        if (!numbers.lookingAt()) {
            throw new BerthException(
                    "the cluster reports the version \"" + version + "\", which is not of the form v1.2.3");
        }
        return Capabilities.ofCluster(version, numbers.group(1), numbers.group(2), List.copyOf(apiVersions));
    }

    @Override
    public Map<String, Object> find(String apiVersion, String kind, String namespace, String name) {
        boolean coming = catalog.expected().stream()
                        .anyMatch(resource -> resource.apiVersion().equals(apiVersion)
                                && resource.kind().equals(kind))
                && cluster.discovery().find(apiVersion, kind).isEmpty();
        if (!coming && isAbsentFromAServedVersion(apiVersion, kind)) {
            return Map.of();
        }
        if (name.isEmpty()) {
            List<?> items =
                    coming ? List.of() : cluster.list(Query.of(apiVersion, kind).in(namespace));
            return Tree.copy(
                    Map.of("apiVersion", apiVersion, "kind", kind + "List", "metadata", Map.of(), "items", items));
        }
        if (coming
                || (namespace.isEmpty()
                        && cluster.discovery().require(apiVersion, kind).namespaced())) {
            return Map.of();
        }
        return cluster.get(new ObjectRef(apiVersion, kind, namespace, name)).orElse(Map.of());
    }

    /** Helm finds nothing of such a kind, though it fails for an API version that is not served at all. */
    private boolean isAbsentFromAServedVersion(String apiVersion, String kind) {
        return cluster.discovery().find(apiVersion, kind).isEmpty()
                && cluster.discovery().apiVersions().contains(apiVersion);
    }
}
