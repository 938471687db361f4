package io.jenkins.plugins.berth.cli.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.berth.cli.Terminal;
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.Outcome;
import io.jenkins.plugins.berth.testing.TestCluster;
import io.jenkins.plugins.berth.testing.TestSshd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A namespace, a folder and a terminal for one test of the hosts commands. */
final class Rigs {
    final String namespace = TestCluster.shared().newNamespace();
    final Terminal terminal;
    private final Path folder;

    Rigs(Path folder) {
        this.folder = folder;
        terminal = new Terminal()
                .withVariable("KUBECONFIG", TestCluster.shared().kubeconfig())
                .withVariable("HELM_NAMESPACE", namespace)
                .withVariable("HOME", folder)
                .withVariable("OUT", folder.resolve("out"));
    }

    Path inventory(String text) throws IOException {
        return Files.writeString(folder.resolve("hosts.ini"), text);
    }

    /** What a command has written to {@code $OUT}, once that is a whole line. */
    String awaitOutput() {
        return Eventually.value(
                        "the command", () -> TestSshd.textOf(folder.resolve("out")), text -> text.endsWith("\n"))
                .strip();
    }

    void create(String yaml) {
        try (Cluster cluster = Cluster.connect(TestCluster.shared().connection())) {
            for (Object document : Yaml.readDocuments(yaml, "fixture")) {
                Tree.of(document, "metadata").map().put("namespace", namespace);
                cluster.create(Tree.of(document).map());
            }
        }
    }

    void assertNoClaims() {
        assertThat(terminal.run("hosts", "status", "-o", "json").succeeded()).isEqualTo("{\"claims\":[]}\n");
    }

    static CompletableFuture<Outcome> inBackground(Supplier<Outcome> command) {
        return CompletableFuture.supplyAsync(command, work -> new Thread(work).start());
    }

    /** A process that has ended but that nobody has collected has no command any more. */
    static boolean isRunning(String pid) {
        return ProcessHandle.of(Long.parseLong(pid))
                .flatMap(process -> process.info().command())
                .isPresent();
    }
}
