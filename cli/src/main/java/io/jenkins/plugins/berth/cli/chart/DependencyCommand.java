package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.cli.Table;
import io.jenkins.plugins.berth.engine.chart.Dependency;
import io.jenkins.plugins.berth.engine.chart.source.ChartDependencies;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.web.Urls;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth dependency}. */
@Command(
        description = "List a chart's dependencies, or fetch them into charts/.",
        subcommands = {DependencyCommand.Listing.class, DependencyCommand.Update.class, DependencyCommand.Build.class})
final class DependencyCommand {
    /** Works on the dependencies of one chart. */
    abstract static class OfChart extends ClusterlessCommand {
        @Parameters(
                arity = "0..1",
                paramLabel = "CHART",
                description = "The chart's folder. Default: the working directory.")
        Path chart = Path.of(".");
    }

    @Command(name = "list", aliases = "ls", description = "Show each dependency, and what charts/ has of it.")
    static final class Listing extends OfChart {
        @Option(names = "--max-col-width", paramLabel = "N", description = "Cut cells at this width. Default: 80.")
        private int width = 80;

        @Mixin
        private HelmFileOptions files;

        @Override
        protected int run() {
            ChartDependencies dependencies = new ChartDependencies(
                    ChartRequest.builder(chart.toString()).build(), HERE, files.over(environment()), events());
            List<ChartDependencies.Status> statuses = dependencies.list();
            if (statuses.isEmpty()) {
                out().println("WARNING: no dependencies at "
                        + chart.resolve("charts").normalize());
                return 0;
            }
            Table table = new Table().cutAt(width).row("NAME", "VERSION", "REPOSITORY", "STATUS");
            for (ChartDependencies.Status status : statuses) {
                Dependency dependency = status.dependency();
                table.row(dependency.name(), dependency.version(), Urls.shown(dependency.repository()), status.state());
            }
            out().println(table);
            dependencies.undeclared().forEach(name -> out().println("WARNING: \""
                    + chart.resolve("charts").resolve(name).normalize() + "\" is not in Chart.yaml."));
            return 0;
        }
    }

    /** Fetches dependencies. */
    abstract static class Fetching extends OfChart {
        @Mixin
        private ServerOptions server;

        @Mixin
        private VerifyOptions verification;

        /** Accepted for Helm's sake: an index is downloaded again only if it has changed. */
        @Option(names = "--skip-refresh", hidden = true)
        void ignoreRefresh(boolean ignored) {}

        ChartDependencies dependencies() {
            return new ChartDependencies(
                    verification.applyTo(server.request(chart.toString())), HERE, server.over(environment()), events());
        }
    }

    @Command(
            name = "update",
            aliases = "up",
            description = "Fetch the newest versions that Chart.yaml allows, and write Chart.lock.")
    static final class Update extends Fetching {
        @Override
        protected int run() {
            dependencies().update();
            return 0;
        }
    }

    @Command(name = "build", description = "Fetch the versions that Chart.lock pins.")
    static final class Build extends Fetching {
        @Override
        protected int run() {
            dependencies().build();
            return 0;
        }
    }
}
