package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.cli.Table;
import io.jenkins.plugins.berth.engine.release.ListRequest;
import io.jenkins.plugins.berth.engine.release.ReleasePage;
import io.jenkins.plugins.berth.engine.release.Revision;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code berth list}. */
@Command(description = "List releases.", customSynopsis = "berth list [flags]")
final class ListCommand extends ReleaseCommand {
    @Mixin
    private OutputOptions output;

    @Mixin
    private StatusFlags statuses;

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Look in every namespace.")
    private boolean allNamespaces;

    @Option(
            names = {"-f", "--filter"},
            paramLabel = "REGEX",
            description = "Only names in which this occurs.")
    private String filter = "";

    @Option(
            names = {"-l", "--selector"},
            paramLabel = "SELECTOR",
            description = "Only releases with these labels.")
    private String selector = "";

    @Option(
            names = {"-d", "--date"},
            description = "Sort by date, not by name.")
    private boolean byDate;

    @Option(
            names = {"-r", "--reverse"},
            description = "Reverse the order.")
    private boolean reverse;

    @Option(
            names = {"-m", "--max"},
            paramLabel = "COUNT",
            description = "The most to show, or 0 for all. Default: 256.")
    private int max = 256;

    @Option(names = "--offset", paramLabel = "COUNT", description = "How many to skip.")
    private int offset;

    @Option(
            names = {"-q", "--short"},
            description = "Print only the names.")
    private boolean namesOnly;

    @Option(names = "--no-headers", description = "Leave out the table's first line.")
    private boolean noHeaders;

    @Option(names = "--time-format", paramLabel = "LAYOUT", description = "A Go time layout, such as 2006-01-02.")
    private String timeLayout = "";

    @Override
    int execute() {
        ListRequest request = (allNamespaces ? ListRequest.inAllNamespaces() : ListRequest.inNamespace(namespace()))
                .statuses(statuses.chosen())
                .filter(filter)
                .selector(selector)
                .order(byDate ? ListRequest.Order.DATE : ListRequest.Order.NAME)
                .reverse(reverse)
                .offset(offset)
                .limit(max)
                .build();
        ReleasePage page = releases().list(request);
        if (namesOnly) {
            List<String> names = page.releases().stream()
                    .map(revision -> revision.release().name())
                    .toList();
            output.print(
                    out(), () -> names.stream().map(name -> name + "\n").collect(Collectors.joining()), () -> names);
        } else {
            List<Map<String, Object>> rows =
                    page.releases().stream().map(this::row).toList();
            output.print(out(), () -> table(rows), () -> rows);
        }
        if (page.nextOffset() != null) {
            events().progress(page.releases().size() + " of " + page.total() + " releases; the next are at --offset "
                    + page.nextOffset());
        }
        return 0;
    }

    private Map<String, Object> row(Revision revision) {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("name", revision.release().name());
        row.put("namespace", revision.release().namespace());
        row.put("revision", String.valueOf(revision.number()));
        row.put("updated", Times.inLayout(timeLayout.isEmpty() ? Times.FULL : timeLayout, revision.updated()));
        row.put("status", revision.status().toString());
        row.put("chart", revision.chart());
        row.put("app_version", revision.appVersion());
        return row;
    }

    private String table(List<Map<String, Object>> rows) {
        Table table = new Table();
        if (!noHeaders) {
            table.row("NAME", "NAMESPACE", "REVISION", "UPDATED", "STATUS", "CHART", "APP VERSION");
        }
        rows.forEach(row -> table.row(row.values().toArray()));
        return table.toString();
    }
}
