package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.Utf8;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;

/** A command that reaches no cluster. Helm takes its global flags on every command, so scripts give them here too. */
public abstract class ClusterlessCommand extends BerthCommand {
    /** What relative paths start from. */
    protected static final Path HERE = Path.of("");

    @Option(
            names = {
                "-n",
                "--namespace",
                "--kubeconfig",
                "--kube-context",
                "--kube-apiserver",
                "--kube-token",
                "--kube-ca-file",
                "--kube-tls-server-name",
                "--kube-as-user",
                "--kube-as-group",
                "--burst-limit",
                "--qps",
                "--color",
                "--colour"
            },
            hidden = true)
    void ignoreSetting(String ignored) {}

    @Option(
            names = {"--debug", "--kube-insecure-skip-tls-verify"},
            hidden = true)
    void ignoreSwitch(boolean ignored) {}

    /** Standard input, without the line break at its end. */
    protected final String secretFromInput() {
        try {
            return Utf8.decode(in().readNBytes(1024 * 1024), "standard input").replaceFirst("\\r?\\n\\z", "");
        } catch (IOException e) {
            throw new BerthException("cannot read standard input: " + e.getMessage(), e);
        }
    }

    /** Asks at the terminal, without echo. Where there is none, fails with the advice. */
    protected final String secretFromTerminal(String prompt, String advice) {
        return terminal()
                .map(console -> console.readPassword("%s: ", prompt))
                .map(String::new)
                .orElseThrow(() -> new BerthException(advice));
    }

    protected static Optional<Console> terminal() {
        return Optional.ofNullable(System.console());
    }
}
