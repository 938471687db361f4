package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How plan, diff and drift print changes, and how they end. */
final class DiffOutput {
    private static final int CHANGES_FOUND = 2;

    @Mixin
    private OutputOptions output;

    @Option(names = "--exit-code", description = "Exit with 2 if there are changes, and with 0 if there are none.")
    private boolean exitCode;

    /** For a command that has the output options already. */
    static DiffOutput in(OutputOptions format) {
        DiffOutput diffs = new DiffOutput();
        diffs.output = format;
        return diffs;
    }

    int print(PrintWriter out, ReleaseDiff diff) {
        return print(out, diff, "", Map.of());
    }

    int print(PrintWriter out, ReleasePlan plan) {
        String action = plan.action().name().toLowerCase(Locale.ROOT);
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("action", action);
        facts.put("revision", plan.revision().number());
        facts.put("chart", plan.revision().chart());
        facts.put("hooks", plan.hooks());
        facts.put("token", plan.token());
        String heading = "PLAN: " + action + " " + plan.revision().release() + " to revision "
                + plan.revision().number() + " (" + plan.revision().chart() + ")\n"
                + "TOKEN: " + plan.token() + "\n"
                + plan.hooks().stream().map(hook -> "HOOK: " + hook + "\n").collect(Collectors.joining());
        return print(out, plan.diff(), heading, facts);
    }

    /** The heading goes before the text, and the facts before the data. Returns the exit status. */
    int print(PrintWriter out, ReleaseDiff diff, String heading, Map<String, Object> facts) {
        Map<String, Object> data = new LinkedHashMap<>(facts);
        data.put("changes", data(diff));
        output.print(out, () -> heading + text(diff), () -> data);
        return exitCode && !diff.isEmpty() ? CHANGES_FOUND : 0;
    }

    /** The text leaves out the releases without changes. */
    int print(PrintWriter out, Map<ReleaseId, ReleaseDiff> diffs) {
        StringBuilder text = new StringBuilder();
        List<Map<String, Object>> data = new ArrayList<>();
        diffs.forEach((release, diff) -> {
            text.append(diff.isEmpty() ? "" : "RELEASE: " + release + "\n" + text(diff) + "\n");
            Map<String, Object> entry = new LinkedHashMap<>();
            entry.put("namespace", release.namespace());
            entry.put("name", release.name());
            entry.put("changes", data(diff));
            data.add(entry);
        });
        long changed = diffs.values().stream().filter(diff -> !diff.isEmpty()).count();
        output.print(out, () -> text + "Releases with changes: " + changed + " of " + diffs.size() + "\n", () -> data);
        return exitCode && changed > 0 ? CHANGES_FOUND : 0;
    }

    static String text(ReleaseDiff diff) {
        return (diff.isEmpty() ? "No changes." : diff.text() + diff.summary()) + "\n";
    }

    private static List<Map<String, Object>> data(ReleaseDiff diff) {
        return diff.objects().stream().map(DiffOutput::data).toList();
    }

    private static Map<String, Object> data(ObjectChange change) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("apiVersion", change.object().apiVersion());
        data.put("kind", change.object().kind());
        data.put("namespace", change.object().namespace());
        data.put("name", change.object().name());
        data.put("change", change.type().toString());
        if (change.role() != ObjectChange.Role.RESOURCE) {
            data.put(change.role() == ObjectChange.Role.HOOK ? "hook" : "losesData", true);
        }
        data.put("fields", change.fields().stream().map(DiffOutput::data).toList());
        return data;
    }

    private static Map<String, @Nullable Object> data(FieldChange field) {
        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        data.put("path", field.path());
        data.put("before", field.before());
        data.put("after", field.after());
        FieldChange.Editor editor = field.editor();
        if (editor != null) {
            data.put("manager", editor.manager());
            data.put("time", editor.time().toString());
        }
        return data;
    }
}
