package io.jenkins.plugins.berth.cli.set;

import picocli.CommandLine.Command;

/** {@code berth set}. */
@Command(
        name = "set",
        description = "Deploy the releases of a Helmfile environment together.",
        subcommands = {
            ListSetCommand.class,
            TemplateSetCommand.class,
            PlanSetCommand.class,
            ApplySetCommand.class,
            DestroySetCommand.class
        })
public final class SetCommand {}
