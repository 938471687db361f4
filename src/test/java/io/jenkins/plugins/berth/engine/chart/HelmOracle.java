package io.jenkins.plugins.berth.engine.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;

/** Renders a chart with the real Helm and with Berth, and demands the same bytes or a refusal from both. */
final class HelmOracle {
    private HelmOracle() {}

    /** Returns Helm's outcome, so that a test can also say which of the two it expects. */
    static Outcome compare(ChartFiles files, String values, Path folder) throws IOException {
        Path chart = files.writeIn(folder);
        Path valuesFile = Files.writeString(folder.resolve("given.yaml"), values);
        Outcome helm = Program.HELM.run("template", "r", chart, "-f", valuesFile, "--include-crds");
        String description = files + "== given values\n" + values + "\n== Helm's errors\n" + helm.err();
        if (helm.status() == 0) {
            String berth = render(chart, values);
            assertThat(berth)
                    .as("%s%n%s", firstDifference(helm.out(), berth), description)
                    .isEqualTo(helm.out());
        } else {
            assertThatThrownBy(() -> render(chart, values), "%s", description).isInstanceOf(BerthException.class);
        }
        return helm;
    }

    private static String firstDifference(String helm, String berth) {
        int lineStart = helm.lastIndexOf('\n', Arrays.mismatch(helm.toCharArray(), berth.toCharArray()) - 1) + 1;
        return "Helm:  " + helm.substring(lineStart).lines().findFirst().orElse("") + "\nBerth: "
                + berth.substring(lineStart).lines().findFirst().orElse("");
    }

    private static String render(Path chart, String values) {
        RenderRequest request = RenderRequest.of("r", Chart.load(chart))
                .values(Yaml.readValues(values, "given.yaml"))
                .build();
        return new TemplateOutput(ChartRenderer.render(request, Events.NONE), EnumSet.allOf(TemplateOutput.Extra.class))
                .text();
    }
}
