package io.jenkins.plugins.berth.engine.template;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.template.internal.value.text.Quoting;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Asks the real Helm about many templates in two runs. Those that Berth renders go into one chart. Helm stops at a
 * chart's first error, so those that Berth refuses get a chart each, and {@code helm lint} takes them all at once.
 */
final class HelmOracle {
    private static final Pattern CASE = Pattern.compile("_case(\\d+)\\.tpl");
    private static final Pattern RESULT = Pattern.compile("(?m)^case(\\d+): \"(.*)\"$");
    private static final int MAX_RERUNS = 10;

    private final Path folder;
    private final List<String> templates;
    private final List<String> differences = new ArrayList<>();

    private HelmOracle(Path folder, List<String> templates) {
        this.folder = folder;
        this.templates = templates;
    }

    static List<String> differences(List<String> templates, Path folder) throws IOException {
        Map<Integer, String> rendered = new TreeMap<>();
        List<Integer> refused = new ArrayList<>();
        for (int i = 0; i < templates.size(); i++) {
            Optional<String> output = Samples.tryRender(templates.get(i));
            if (output.isPresent()) {
                rendered.put(i, output.get());
            } else {
                refused.add(i);
            }
        }
        HelmOracle oracle = new HelmOracle(folder, templates);
        oracle.compareOutputs(rendered, 0);
        oracle.compareRefusals(refused);
        return oracle.differences;
    }

    private void compareOutputs(Map<Integer, String> rendered, int rerun) throws IOException {
        Outcome helm = helm(List.of("template", chart("rendered", rendered.keySet())));
        Matcher culprit = CASE.matcher(helm.err());
        if (helm.status() != 0 && culprit.find()) {
            int index = Integer.parseInt(culprit.group(1));
            differ(index, rendered.remove(index), helm.err());
            if (rerun < MAX_RERUNS) {
                compareOutputs(rendered, rerun + 1);
            }
            return;
        }
        for (Matcher result = RESULT.matcher(helm.succeeded()); result.find(); ) {
            int index = Integer.parseInt(result.group(1));
            byte[] expected = Base64.getDecoder().decode(result.group(2));
            String actual = rendered.remove(index);
            if (!Arrays.equals(GoValues.bytes(actual), expected)) {
                differ(index, actual, GoValues.string(expected));
            }
        }
        assertThat(rendered).as("cases that Helm did not answer").isEmpty();
    }

    private void compareRefusals(List<Integer> refused) throws IOException {
        List<Object> arguments = new ArrayList<>(List.of("lint", chart("control", List.of())));
        for (int index : refused) {
            arguments.add(chart("refused" + index, List.of(index)));
        }
        Outcome helm = helm(arguments);
        String[] reports = helm.out().split("==> Linting ", -1);
        assertThat(reports).as(helm.err()).hasSize(refused.size() + 2);
        assertThat(reports[1]).as("a chart without a case").doesNotContain("[ERROR]");
        for (int i = 0; i < refused.size(); i++) {
            if (!reports[i + 2].contains("[ERROR]")) {
                differ(refused.get(i), "an error", "no error");
            }
        }
    }

    private Path chart(String name, Collection<Integer> cases) throws IOException {
        Path chart = folder.resolve(name);
        Path files = Files.createDirectories(chart.resolve("templates"));
        Files.writeString(chart.resolve("Chart.yaml"), "apiVersion: v2\nname: c\nversion: 1.0.0\n");
        Files.writeString(chart.resolve("values.yaml"), "json: " + Json.write(Samples.VALUES));
        StringBuilder all = new StringBuilder("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: cases}\n");
        for (int index : cases) {
            Files.writeString(files.resolve("_case" + index + ".tpl"), templates.get(index));
            all.append("case%d: \"{{ include \"c/templates/_case%d.tpl\" (fromJson .Values.json) | b64enc }}\"\n"
                    .formatted(index, index));
        }
        Files.writeString(files.resolve("all.yaml"), all);
        return chart;
    }

    private static Outcome helm(List<Object> arguments) {
        ProcessBuilder command = Program.HELM.command(arguments.toArray());
        command.environment().put("TZ", "UTC");
        return Outcome.of(command);
    }

    private void differ(int index, String berth, String helm) throws IOException {
        Files.writeString(folder.resolve("rendered/templates/_case" + index + ".tpl"), "");
        differences.add("\n%s\n  Berth: %s\n  Helm:  %s"
                .formatted(templates.get(index), Quoting.quote(berth), Quoting.quote(helm)));
    }
}
