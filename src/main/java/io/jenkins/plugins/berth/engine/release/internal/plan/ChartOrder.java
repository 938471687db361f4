package io.jenkins.plugins.berth.engine.release.internal.plan;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.values.ValueOrigins;
import io.jenkins.plugins.berth.engine.chart.values.ValuePath;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.internal.Digest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What decides the content of an install or upgrade: the chart, and what the user gave beside it. */
public record ChartOrder(
        ReleaseId release,
        Chart chart,
        Values values,
        Map<String, String> labels,
        String promotedFrom,
        DeployRequest.Crds crds,
        List<Map<String, Object>> expectedDefinitions,
        Set<Permission> permissions) {

    /** What the user has allowed that Helm's defaults do not. */
    public enum Permission {
        INSTALL_IF_MISSING,
        REPLACE,
        /** As in Helm, a dry run of an install does not mind that the name is in use. */
        REUSE_NAME,
        SKIP_SCHEMA_VALIDATION,
        SUBCHART_NOTES
    }

    /**
     * The user's values.
     *
     * @param secret by path
     * @param secretPaths at and below which the given values are secret too
     */
    public record Values(
            Map<String, Object> given,
            Map<String, String> secret,
            List<String> secretPaths,
            ValueOrigins origins,
            DeployRequest.PreviousValues previous) {

        /** A secret value is set over all others. */
        ValueOrigins originsWithSecrets() {
            Set<List<String>> paths = secret.keySet().stream()
                    .map(path -> ValuePath.parse(path).steps().stream()
                            .map(Object::toString)
                            .toList())
                    .collect(Collectors.toSet());
            return path -> paths.contains(path) ? Optional.of("secret value") : origins.origin(path);
        }
    }

    boolean allows(Permission permission) {
        return permissions.contains(permission);
    }

    /** Differs if anything does that the revision is rendered from. */
    String digest() {
        Digest digest = new Digest()
                .add(Json.write(List.of(values.given(), values.secret(), labels)))
                .add(values.previous() + " " + crds);
        add(chart, digest);
        return digest.hex();
    }

    private static void add(Chart chart, Digest digest) {
        digest.add(Json.write(List.of(chart.metadata().toMap(), chart.values())));
        Stream.concat(chart.templates().stream(), chart.files().stream())
                .forEach(file -> digest.add(file.name()).add(file.data()));
        chart.subcharts().forEach(subchart -> add(subchart, digest));
    }
}
