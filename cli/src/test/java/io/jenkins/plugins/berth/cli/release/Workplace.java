package io.jenkins.plugins.berth.cli.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.Program;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.nio.file.Path;
import java.util.List;

/** A fresh namespace, in which Berth and Helm are run with the same arguments. */
final class Workplace {
    static final TestCluster SANDBOX = TestCluster.shared();
    static final Path CHART = Path.of("cli/src/test/resources/charts/shop");

    final String namespace = SANDBOX.newNamespace();
    final Terminal terminal =
            new Terminal().withVariable("KUBECONFIG", SANDBOX.kubeconfig()).withVariable("HELM_NAMESPACE", namespace);

    /** The line is split at spaces, and CHART stands for the chart. */
    Outcome berth(String line) {
        return terminal.run(words(line));
    }

    Outcome helm(String line) {
        ProcessBuilder helm = Program.HELM.command(words(line));
        helm.environment().put("KUBECONFIG", SANDBOX.kubeconfig().toString());
        helm.environment().put("HELM_NAMESPACE", namespace);
        return Outcome.of(helm);
    }

    Tree json(String line) {
        return new Tree(Json.read(berth(line + " -o json").succeeded(), "output"));
    }

    /** Null if the release's ConfigMap is not in the cluster. */
    String greeting(String release) {
        var configMap = SANDBOX.client()
                .configMaps()
                .inNamespace(namespace)
                .withName(release)
                .get();
        return configMap == null ? null : configMap.getData().get("greeting");
    }

    /** Such as {@code 2 deployed}. */
    List<String> history(String release) {
        return json("history " + release).items().stream()
                .map(revision -> revision.at("revision").text() + " "
                        + revision.at("status").text())
                .toList();
    }

    void assertEmpty() {
        assertThat(SANDBOX.client().secrets().inNamespace(namespace).list().getItems())
                .isEmpty();
        assertThat(SANDBOX.client().leases().inNamespace(namespace).list().getItems())
                .isEmpty();
        assertThat(greeting("shop")).isNull();
    }

    private static Object[] words(String line) {
        return line.replace("CHART", CHART.toString()).split(" ", -1);
    }
}
