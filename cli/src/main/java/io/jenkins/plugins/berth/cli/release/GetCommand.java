package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.release.ReleaseRecord;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code berth get}. */
@Command(
        description = "Print part of a stored revision, secrets included.",
        subcommands = {
            GetAll.class,
            GetCommand.Hooks.class,
            GetCommand.Manifests.class,
            GetMetadata.class,
            GetCommand.Notes.class,
            GetCommand.Values.class
        })
final class GetCommand {
    @Command(name = "hooks", description = "The hooks' manifests.", customSynopsis = "berth get hooks NAME [flags]")
    static final class Hooks extends RevisionCommand {
        @Override
        void show(ReleaseRecord record) {
            manifestOut().print(record.hooks());
        }
    }

    @Command(
            name = "manifest",
            description = "The objects as they were rendered.",
            customSynopsis = "berth get manifest NAME [flags]")
    static final class Manifests extends RevisionCommand {
        @Override
        void show(ReleaseRecord record) {
            manifestOut().print(record.manifest() + "\n");
        }
    }

    @Command(name = "notes", description = "The chart's notes.", customSynopsis = "berth get notes NAME [flags]")
    static final class Notes extends RevisionCommand {
        @Override
        void show(ReleaseRecord record) {
            out().print(record.notes().isEmpty() ? "" : "NOTES:\n" + record.notes() + "\n");
        }
    }

    @Command(
            name = "values",
            description = "The values that were given.",
            customSynopsis = "berth get values NAME [flags]")
    static final class Values extends RevisionCommand {
        @Mixin
        private OutputOptions output;

        @Option(
                names = {"-a", "--all"},
                description = "Include the chart's defaults.")
        private boolean all;

        @Override
        void show(ReleaseRecord record) {
            // Helm prints null when none were given.
            Map<String, Object> values =
                    all ? record.allValues() : record.values().isEmpty() ? null : record.values();
            output.print(
                    out(),
                    () -> (all ? "COMPUTED VALUES:\n" : "USER-SUPPLIED VALUES:\n") + Yaml.write(values),
                    () -> Json.read(Json.write(values), "values"));
        }
    }
}
