package io.jenkins.plugins.berth.cli.operator;

import picocli.CommandLine.Command;

/** {@code berth operator}. */
@Command(name = "operator", description = "Run an Ansible operator.", subcommands = RunCommand.class)
final class OperatorCommand {}
