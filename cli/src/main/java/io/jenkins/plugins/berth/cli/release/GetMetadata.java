package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ReleaseRecord;
import io.jenkins.plugins.berth.engine.release.Revision;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code berth get metadata}. */
@Command(
        name = "metadata",
        description = "The chart and where it came from, the images, who deployed, labels and state.",
        customSynopsis = "berth get metadata NAME [flags]")
final class GetMetadata extends RevisionCommand {
    @Mixin
    private OutputOptions output;

    @Override
    void show(ReleaseRecord record) {
        Map<String, Object> data = data(record);
        RevisionFacts facts = new RevisionFacts(record.revision());
        output.print(out(), () -> text(new Tree(data)) + facts.lines(), () -> facts.addTo(data));
    }

    private static Map<String, Object> data(ReleaseRecord record) {
        Revision revision = record.revision();
        Tree json = new Tree(record.json());
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("name", revision.release().name());
        data.put("chart", revision.chartName());
        data.put("version", revision.chartVersion());
        data.put("appVersion", revision.appVersion());
        data.put(
                "annotations",
                new TreeMap<>(json.at("chart", "metadata", "annotations").map()));
        data.put("labels", new TreeMap<>(record.labels()));
        data.put("dependencies", json.at("chart", "metadata", "dependencies").list());
        data.put("namespace", revision.release().namespace());
        data.put("revision", revision.number());
        data.put("status", revision.status().toString());
        data.put("deployedAt", Times.iso(revision.updated().truncatedTo(ChronoUnit.SECONDS)));
        json.at("apply_method").nonEmptyString().ifPresent(method -> data.put("applyMethod", method));
        data.values().removeIf(value -> value.equals(Map.of()) || value.equals(List.of()));
        return data;
    }

    private static String text(Tree data) {
        String dependencies = data.at("dependencies").items().stream()
                .map(dependency -> dependency.at("name").string())
                .sorted()
                .collect(Collectors.joining(","));
        return "NAME: " + data.at("name").text()
                + "\nCHART: " + data.at("chart").text()
                + "\nVERSION: " + data.at("version").text()
                + "\nAPP_VERSION: " + data.at("appVersion").text()
                + "\nANNOTATIONS: " + pairs(data.at("annotations"))
                + "\nLABELS: " + pairs(data.at("labels"))
                + "\nDEPENDENCIES: " + dependencies
                + "\nNAMESPACE: " + data.at("namespace").text()
                + "\nREVISION: " + data.at("revision").text()
                + "\nSTATUS: " + data.at("status").text()
                + "\nDEPLOYED_AT: " + data.at("deployedAt").text()
                + "\nAPPLY_METHOD: " + applyMethod(data.at("applyMethod").string()) + "\n";
    }

    private static String pairs(Tree map) {
        return map.stringMap().entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue())
                .collect(Collectors.joining(","));
    }

    private static String applyMethod(String stored) {
        return switch (stored) {
            case "" -> "client-side apply (defaulted)";
            case "csa" -> "client-side apply";
            case "ssa" -> "server-side apply";
            default -> stored;
        };
    }
}
