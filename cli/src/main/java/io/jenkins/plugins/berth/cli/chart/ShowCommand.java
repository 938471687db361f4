package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFile;
import io.jenkins.plugins.berth.engine.chart.source.ChartSources;
import io.jenkins.plugins.berth.engine.format.Yaml;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth show}. */
@Command(
        description = "Print a chart's metadata, values, README or CRDs.",
        subcommands = {
            ShowCommand.All.class,
            ShowCommand.Metadata.class,
            ShowCommand.Values.class,
            ShowCommand.Readme.class,
            ShowCommand.Crds.class
        })
final class ShowCommand {
    private static String metadata(Chart chart) {
        return Yaml.write(chart.metadata().toMap()) + "\n";
    }

    private static Optional<String> values(Chart chart) {
        return chart.valuesFile().map(file -> file.text() + "\n");
    }

    private static Optional<String> readme(Chart chart) {
        return chart.files().stream()
                .filter(file -> file.name().matches("(?i)readme(\\.md|\\.txt)?"))
                .findFirst()
                .map(file -> file.text() + "\n");
    }

    private static String crds(Chart chart) {
        return chart.crdFiles().stream()
                .map(ChartFile::text)
                .map(text -> (text.startsWith("---") ? "" : "---\n") + text + "\n")
                .collect(Collectors.joining());
    }

    /** Prints one part of a chart. */
    abstract static class Part extends ClusterlessCommand {
        @Parameters(paramLabel = "CHART", description = "A folder, an archive, REPOSITORY/NAME, oci://... or a URL.")
        private String reference = "";

        @Mixin
        private ChartOptions chartOptions;

        abstract String of(Chart chart);

        @Override
        protected int run() {
            out().print(of(ChartSources.loadAlone(
                    chartOptions.request(reference), HERE, chartOptions.over(environment()), events())));
            return 0;
        }
    }

    @Command(name = "all", description = "Print all four.")
    static final class All extends Part {
        @Override
        String of(Chart chart) {
            return metadata(chart)
                    + Stream.of(values(chart), readme(chart))
                            .flatMap(Optional::stream)
                            .map(text -> "---\n" + text)
                            .collect(Collectors.joining())
                    + crds(chart);
        }
    }

    @Command(name = "chart", description = "Print what Chart.yaml says.")
    static final class Metadata extends Part {
        @Override
        String of(Chart chart) {
            return metadata(chart);
        }
    }

    @Command(name = "values", description = "Print values.yaml.")
    static final class Values extends Part {
        @Option(
                names = "--jsonpath",
                paramLabel = "TEMPLATE",
                description = "Print only what a path such as {.image.tag} selects.")
        private String path = "";

        @Override
        String of(Chart chart) {
            return path.isEmpty() ? values(chart).orElse("") : JsonPathTemplate.render(path, chart.values());
        }
    }

    @Command(name = "readme", description = "Print the README.")
    static final class Readme extends Part {
        @Override
        String of(Chart chart) {
            return readme(chart).orElse("");
        }
    }

    @Command(name = "crds", description = "Print the files in crds/, also those of subcharts.")
    static final class Crds extends Part {
        @Override
        String of(Chart chart) {
            return crds(chart);
        }
    }
}
