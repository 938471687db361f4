package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.engine.release.FieldChange;
import io.jenkins.plugins.berth.engine.release.ObjectChange;
import io.jenkins.plugins.berth.engine.release.ReleaseDiff;
import io.jenkins.plugins.berth.engine.release.ReleasePlan;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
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
        data.put("changes", diff.objects().stream().map(DiffOutput::data).toList());
        output.print(
                out,
                () -> heading + (diff.isEmpty() ? "No changes." : diff.text() + diff.summary()) + "\n",
                () -> data);
        return exitCode && !diff.isEmpty() ? CHANGES_FOUND : 0;
    }

    private static Map<String, Object> data(ObjectChange change) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("apiVersion", change.object().apiVersion());
        data.put("kind", change.object().kind());
        data.put("namespace", change.object().namespace());
        data.put("name", change.object().name());
        data.put("change", change.type().toString());
        data.put("fields", change.fields().stream().map(DiffOutput::data).toList());
        return data;
    }

    private static Map<String, @Nullable Object> data(FieldChange field) {
        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        data.put("path", field.path());
        data.put("before", field.before());
        data.put("after", field.after());
        return data;
    }
}
