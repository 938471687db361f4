package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.chart.pack.Starter;
import io.jenkins.plugins.berth.engine.chart.repository.HelmPath;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth create}. */
@Command(description = "Start a new chart.", customSynopsis = "berth create NAME [flags]")
final class CreateCommand extends ClusterlessCommand {
    @Parameters(paramLabel = "NAME", description = "The folder to make. Its name becomes the chart's.")
    private Path folder = HERE;

    @Option(
            names = {"-p", "--starter"},
            paramLabel = "CHART",
            description = "A chart to copy: its absolute path, or its name in Helm's starters folder.")
    private @Nullable Path starter;

    @Mixin
    private HelmFileOptions files;

    @Override
    protected int run() {
        if (starter == null) {
            Starter.create(folder);
        } else {
            Starter.createFrom(
                    starter.isAbsolute()
                            ? starter
                            : HelmPath.HELM_DATA_HOME
                                    .required(files.over(environment()))
                                    .resolve("starters")
                                    .resolve(starter),
                    folder);
        }
        out().println("Creating " + folder);
        return 0;
    }
}
