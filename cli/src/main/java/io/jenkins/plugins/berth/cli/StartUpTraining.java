package io.jenkins.plugins.berth.cli;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.warmup.WarmUp;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The launcher runs this once, and has Java archive the classes that it used. */
final class StartUpTraining {
    private StartUpTraining() {}

    public static void main(String[] args) {
        WarmUp.tls();
        WarmUp.with(practice -> {
            Map<String, String> environment =
                    Map.of("KUBECONFIG", practice.kubeconfig().toString());
            commandsFor(practice).forEach(arguments -> run(arguments, environment));
            return true;
        });
    }

    /** Whoever starts Berth for the first time waits for these, so each must bring classes that are often needed. */
    private static List<List<String>> commandsFor(WarmUp.Practice practice) {
        String chart = practice.chart().toString();
        String values = "--values=" + practice.values();
        if (Files.exists(practice.chart().resolve("values.schema.json"))) {
            return List.of(
                    List.of("template", chart, values, "--kube-version", "1.34.0"), List.of("list", "-o", "json"));
        }
        return List.of(
                List.of("install", "practice", chart, values, "--wait"),
                List.of("upgrade", "practice", chart, values, "--set", "image.tag=2", "--history-max", "1"),
                List.of("set", "apply", "--file", helmfileFor(practice).toString()),
                List.of("history", "practice"),
                List.of("status", "practice"));
    }

    private static Path helmfileFor(WarmUp.Practice practice) {
        Map<String, Object> release = Map.of(
                "name", "practice",
                "chart", practice.chart().toString(),
                "values", List.of(practice.values().toString(), Map.of("image", Map.of("tag", "3"))));
        try {
            return Files.writeString(
                    practice.kubeconfig().resolveSibling("helmfile.yaml"),
                    Json.write(Map.of("releases", List.of(release))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void run(List<String> arguments, Map<String, String> environment) {
        StringWriter said = new StringWriter();
        PrintWriter both = new PrintWriter(said);
        if (Berth.run(new Invocation(InputStream.nullInputStream(), both, both, environment), arguments) != 0) {
            throw new IllegalStateException(arguments + " failed: " + said);
        }
    }
}
