package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.release.ReleaseRecord;
import io.jenkins.plugins.berth.engine.release.Revision;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The sections of Helm's account of a revision, from which each command picks. Each ends with its line break. */
final class RecordView {
    private final ReleaseRecord record;
    private final Revision revision;
    private final Tree json;

    private RecordView(ReleaseRecord record) {
        this.record = record;
        this.revision = record.revision();
        this.json = new Tree(record.json());
    }

    static RecordView of(ReleaseRecord record) {
        return new RecordView(record);
    }

    Map<String, Object> data() {
        return json.map();
    }

    String heading() {
        return "NAME: " + revision.release().name()
                + "\nLAST DEPLOYED: " + Times.brief(revision.updated())
                + "\nNAMESPACE: " + revision.release().namespace()
                + "\nSTATUS: " + revision.status()
                + "\nREVISION: " + revision.number() + "\n";
    }

    String chart() {
        return "CHART: " + revision.chartName() + "\nVERSION: " + revision.chartVersion() + "\nAPP_VERSION: "
                + revision.appVersion() + "\n";
    }

    String description() {
        return "DESCRIPTION: " + revision.description() + "\n";
    }

    String tests() {
        List<Tree> tests = json.at("hooks").items().stream()
                .filter(hook -> hook.at("events").strings().contains("test"))
                .toList();
        return tests.isEmpty()
                ? "TEST SUITE: None\n"
                : tests.stream()
                        .filter(hook -> hook.at("last_run", "started_at")
                                .nonEmptyString()
                                .isPresent())
                        .map(RecordView::test)
                        .collect(Collectors.joining());
    }

    /** Helm writes the lack of values as {@code {}} right after deploying, and as {@code null} later. */
    String values(String none) {
        return "USER-SUPPLIED VALUES:\n" + (record.values().isEmpty() ? none + "\n" : Yaml.write(record.values()))
                + "\nCOMPUTED VALUES:\n" + Yaml.write(record.allValues()) + "\n";
    }

    String manifests() {
        String hooks = json.at("hooks").items().stream()
                .map(hook ->
                        document(hook.at("path").string(), hook.at("manifest").string()))
                .collect(Collectors.joining());
        return "HOOKS:\n" + hooks + "MANIFEST:\n" + json.at("manifest").string() + "\n";
    }

    String notes() {
        return record.notes().isEmpty() ? "" : "NOTES:\n" + record.notes().strip() + "\n";
    }

    private static String document(String source, String text) {
        return "---\n# Source: " + source + "\n" + text + "\n";
    }

    private static String test(Tree hook) {
        return "TEST SUITE:     " + hook.at("name").string()
                + "\nLast Started:   " + time(hook.at("last_run", "started_at"))
                + "\nLast Completed: " + time(hook.at("last_run", "completed_at"))
                + "\nPhase:          " + hook.at("last_run", "phase").string() + "\n";
    }

    private static String time(Tree stored) {
        return stored.nonEmptyString().map(Instant::parse).map(Times::brief).orElse("");
    }
}
