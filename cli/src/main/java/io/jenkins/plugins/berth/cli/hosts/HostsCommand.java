package io.jenkins.plugins.berth.cli.hosts;

import picocli.CommandLine.Command;

/** {@code berth hosts}. */
@Command(
        name = "hosts",
        description = "Share the hosts of an Ansible inventory.",
        subcommands = {
            ListHostsCommand.class,
            ClaimCommand.class,
            RunCommand.class,
            ClaimStatusCommand.class,
            ReleaseHostCommand.class,
            PruneCommand.class
        })
public final class HostsCommand {}
