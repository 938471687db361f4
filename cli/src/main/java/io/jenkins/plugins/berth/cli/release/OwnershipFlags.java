package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The flags of every command that deploys objects, whether a chart or plain manifests give them. */
final class OwnershipFlags {
    @Option(names = "--create-namespace", description = "Create the namespace for an install if it is missing.")
    private boolean createNamespace;

    @Option(
            names = "--take-ownership",
            description = "Adopt objects that exist and belong to another release or to none.")
    private boolean takeOwnership;

    @Option(
            names = {"-l", "--labels"},
            split = ",",
            paramLabel = "KEY=VALUE",
            description = "Labels for the release's record. In an upgrade, the value null removes one.")
    private Map<String, String> labels = new LinkedHashMap<>();

    DeployRequest.Builder request(ReleaseId release, LoadedValues values) {
        return DeployRequest.builder(release)
                .values(values.values())
                .origins(values)
                .createNamespace(createNamespace)
                .takeOwnership(takeOwnership)
                .labels(labels);
    }
}
