package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.cli.Table;
import io.jenkins.plugins.berth.engine.release.Revision;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        Table table = new Table().row("REVISION", "UPDATED", "STATUS", "CHART", "APP VERSION", "DESCRIPTION");
        for (Revision revision : history) {
            table.row(
                    revision.number(),
                    Times.brief(revision.updated()),
                    revision.status(),
                    revision.chart(),
                    revision.appVersion(),
                    revision.description());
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
        return row;
    }
}
