package io.jenkins.plugins.berth.cli.repository;

import io.jenkins.plugins.berth.cli.chart.ClusterlessCommand;
import io.jenkins.plugins.berth.cli.chart.HelmFileOptions;
import io.jenkins.plugins.berth.engine.chart.source.NamedRepositories;
import java.util.Map;
import picocli.CommandLine.Mixin;

/** A command that works on Helm's files. */
abstract class SettingsCommand extends ClusterlessCommand {
    @Mixin
    private HelmFileOptions files;

    final Map<String, String> helmEnvironment() {
        return files.over(environment());
    }

    final NamedRepositories repositories() {
        return new NamedRepositories(HERE, helmEnvironment());
    }

    /** The password as a flag gave it, from standard input, or from the terminal. */
    final String password(String given, boolean fromInput) {
        if (fromInput) {
            return secretFromInput();
        }
        return given.isEmpty()
                ? secretFromTerminal(
                        "Password", "there is no terminal to ask for the password; give it with --password-stdin")
                : given;
    }
}
