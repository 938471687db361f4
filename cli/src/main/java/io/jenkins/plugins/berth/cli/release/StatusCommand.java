package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.cli.Table;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.release.ObjectStatus;
import io.jenkins.plugins.berth.engine.release.ReleaseRecord;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.release.RevisionStatus;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code berth status}. */
@Command(description = "Show a revision and how its objects are doing.", customSynopsis = "berth status NAME [flags]")
final class StatusCommand extends RevisionCommand {
    @Mixin
    private OutputOptions output;

    /** Helm 3's; both are always shown. */
    @Option(
            names = {"--show-resources", "--show-desc"},
            hidden = true)
    @SuppressWarnings("unused")
    private boolean ignored;

    @Override
    void show(ReleaseRecord record) {
        Revision revision = record.revision();
        List<ObjectStatus> objects = releases().status(revision.release(), revision.number()).objects().stream()
                .filter(object ->
                        revision.status() != RevisionStatus.UNINSTALLED || object.state() != ObjectStatus.State.MISSING)
                .toList();
        RecordView view = RecordView.of(record.masked());
        // Live objects come as the server has them, so the data of a revision with secret values goes without.
        RevisionFacts facts = new RevisionFacts(revision);
        output.print(
                out(),
                () -> view.heading()
                        + view.description()
                        + facts.lines()
                        + table(objects)
                        + view.tests()
                        + view.notes(),
                () -> facts.addTo(data(view, record.secretPaths().isEmpty() ? objects : List.of())));
    }

    private static String table(List<ObjectStatus> objects) {
        Table table = new Table().row("KIND", "NAME", "STATE", "DETAIL");
        for (ObjectStatus status : objects) {
            String state = status.state().name().toLowerCase(Locale.ROOT).replace('_', ' ');
            table.row(status.object().kind(), status.object().name(), state, status.detail());
        }
        return objects.isEmpty() ? "" : "RESOURCES:\n" + table + "\n";
    }

    private Map<String, Object> data(RecordView view, List<ObjectStatus> objects) {
        Map<String, Object> data = view.data();
        data.remove("chart");
        Map<String, List<Object>> resources = new LiveResources(cluster()).of(objects);
        if (!resources.isEmpty()) {
            Tree.of(data, "info").map().put("resources", resources);
        }
        return data;
    }
}
