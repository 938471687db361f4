package io.jenkins.plugins.berth.cli.endpoint;

import picocli.CommandLine.Command;

/** {@code berth replset}. */
@Command(
        name = "replset",
        description = "Find the addresses of MongoDB replica sets.",
        subcommands = ExposeCommand.class)
final class ReplsetCommand {}
