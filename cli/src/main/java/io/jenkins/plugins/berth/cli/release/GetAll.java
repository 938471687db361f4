package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ReleaseRecord;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code berth get all}. */
@Command(
        name = "all",
        description = "The summary, values, hooks, manifest and notes.",
        customSynopsis = "berth get all NAME [flags]")
final class GetAll extends RevisionCommand {
    private static final Set<String> STRUCTS = Set.of("info", "chart", "metadata", "hooks", "last_run");

    @Option(
            names = "--template",
            paramLabel = "TEMPLATE",
            description = "A Go template, such as {{.Release.Info.Status}}.")
    private String template = "";

    @Override
    void show(ReleaseRecord record) {
        if (template.isEmpty()) {
            RecordView view = RecordView.of(record);
            out().print(view.heading()
                    + view.chart()
                    + view.description()
                    + view.tests()
                    + view.values("null")
                    + view.manifests()
                    + view.notes());
        } else {
            Map<String, Object> release = record.json();
            release.put("labels", record.labels());
            out().print(FlagTemplate.render("--template", template, Map.of("Release", withGoNames(release))));
        }
    }

    /** Templates know the fields by their names in Go: LastDeployed, not last_deployed. */
    private static Object withGoNames(Object struct) {
        if (struct instanceof List<?> list) {
            return list.stream().map(GetAll::withGoNames).toList();
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        Tree.of(struct)
                .map()
                .forEach((key, value) ->
                        fields.put(goName(key), value != null && STRUCTS.contains(key) ? withGoNames(value) : value));
        return fields;
    }

    private static String goName(String key) {
        return Pattern.compile("(?:^|_)(.)")
                .matcher(key.replace("apiV", "APIV"))
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
    }
}
