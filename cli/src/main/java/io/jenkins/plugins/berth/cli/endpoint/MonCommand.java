package io.jenkins.plugins.berth.cli.endpoint;

import picocli.CommandLine.Command;

/** {@code berth mon}. */
@Command(name = "mon", description = "Find the addresses of Ceph monitors.", subcommands = EndpointCommand.class)
final class MonCommand {}
