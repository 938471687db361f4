package io.jenkins.plugins.berth.cli.set;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.cli.Table;
import io.jenkins.plugins.berth.engine.set.ListedRelease;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code berth set list}. */
@Command(name = "list", description = "List the releases that the files declare.")
final class ListSetCommand extends HelmfileCommand {
    @Mixin
    private OutputOptions output;

    @Override
    protected int run() {
        List<Map<String, Object>> rows =
                read(request()).list().stream().map(ListSetCommand::row).toList();
        Table table = new Table().row("NAME", "NAMESPACE", "ENABLED", "INSTALLED", "LABELS", "CHART", "VERSION");
        rows.forEach(row -> table.row(row.values().toArray()));
        output.print(out(), table::toString, () -> rows);
        return 0;
    }

    private static Map<String, Object> row(ListedRelease release) {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("name", release.name());
        row.put("namespace", release.namespace());
        row.put("enabled", release.enabled());
        row.put("installed", release.installed());
        row.put(
                "labels",
                release.labels().entrySet().stream()
                        .map(label -> label.getKey() + ":" + label.getValue())
                        .collect(Collectors.joining(",")));
        row.put("chart", release.chart());
        row.put("version", release.version());
        return row;
    }
}
