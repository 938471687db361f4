package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.cli.Table;
import io.jenkins.plugins.berth.engine.release.Revision;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth history}. */
@Command(description = "Show a release's revisions.", customSynopsis = "berth history NAME [flags]")
final class HistoryCommand extends ReleaseCommand {
    @Parameters(paramLabel = "NAME", description = "The release.")
    private String name = "";

    @Mixin
    private OutputOptions output;

    @Option(names = "--max", paramLabel = "COUNT", description = "The most to show, or 0 for all. Default: 256.")
    private int max = 256;

    @Override
    int execute() {
        List<Revision> history = releases().history(release(name), max);
        output.print(out(), () -> table(history), () -> history.stream()
                .map(HistoryCommand::data)
                .toList());
        return 0;
    }

    private static String table(List<Revision> history) {
        List<Map<String, String>> facts = history.stream()
                .map(revision -> new RevisionFacts(revision).cells())
                .toList();
        List<String> known = RevisionFacts.COLUMNS.stream()
                .filter(column -> facts.stream().anyMatch(cells -> cells.containsKey(column)))
                .toList();
        Table table = new Table()
                .row(Stream.concat(
                                Stream.of("REVISION", "UPDATED", "STATUS", "CHART", "APP VERSION", "DESCRIPTION"),
                                known.stream())
                        .toArray());
        for (int at = 0; at < history.size(); at++) {
            Revision revision = history.get(at);
            Map<String, String> cells = facts.get(at);
            Stream<Object> helms = Stream.of(
                    revision.number(),
                    Times.brief(revision.updated()),
                    revision.status(),
                    revision.chart(),
                    revision.appVersion(),
                    revision.description());
            table.row(Stream.concat(helms, known.stream().map(column -> cells.getOrDefault(column, "")))
                    .toArray());
        }
        return table.toString();
    }

    private static Map<String, Object> data(Revision revision) {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("revision", revision.number());
        row.put("updated", Times.iso(revision.updated()));
        row.put("status", revision.status().toString());
        row.put("chart", revision.chart());
        row.put("app_version", revision.appVersion());
        row.put("description", revision.description());
        return new RevisionFacts(revision).addTo(row);
    }
}
