package io.jenkins.plugins.berth.cli.set;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.cli.OutputOptions;
import io.jenkins.plugins.berth.cli.Table;
import io.jenkins.plugins.berth.engine.chart.values.UserValues;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.Revision;
import io.jenkins.plugins.berth.engine.set.ReleaseSet;
import io.jenkins.plugins.berth.engine.set.SetException;
import io.jenkins.plugins.berth.engine.set.SetMember;
import io.jenkins.plugins.berth.engine.set.SetReport;
import io.jenkins.plugins.berth.engine.set.SetRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that reads Helmfile's files, with Helmfile's flags. */
abstract class HelmfileCommand extends BerthCommand {
    @Mixin
    private ClusterOptions cluster;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description =
                    "A Helmfile or a directory of them (HELMFILE_FILE_PATH). Default: helmfile.yaml, helmfile.yaml.gotmpl or helmfile.d.")
    private String file = "";

    @Option(
            names = {"-e", "--environment"},
            paramLabel = "NAME",
            description = "The environment (HELMFILE_ENVIRONMENT). Default: default.")
    private String environmentName = "";

    @Option(
            names = {"-l", "--selector"},
            paramLabel = "SELECTOR",
            description = "Only releases with these labels, such as tier=web,name!=shop. Of several, any may match.")
    private List<String> selectors = new ArrayList<>();

    @Option(names = "--include-needs", description = "Also the releases that the selected ones need.")
    private boolean includeNeeds;

    @Option(names = "--include-transitive-needs", description = "Also the releases that those need, and so on.")
    private boolean includeTransitiveNeeds;

    @Option(names = "--state-values-file", paramLabel = "FILE", description = "A file of state values.")
    private List<String> stateFiles = new ArrayList<>();

    @Option(names = "--state-values-set", paramLabel = "KEY=VALUE", description = "Set state values: a.b=1,c=x.")
    private List<String> stateValues = new ArrayList<>();

    @Option(
            names = "--state-values-set-string",
            paramLabel = "KEY=VALUE",
            description = "The same, but every value is a string.")
    private List<String> stateStrings = new ArrayList<>();

    @Option(
            names = {"-c", "--chart"},
            paramLabel = "CHART",
            description = "Use this chart for every release.")
    private String chart = "";

    @Option(
            names = "--sequential-helmfiles",
            description = "Make the files of a directory wait for each other, by name.")
    private boolean sequential;

    @Option(
            names = "--concurrency",
            paramLabel = "N",
            description = "How many releases to work on at once. Default: 8.")
    private @Nullable Integer concurrency;

    /** Accepted so that scripts written for Helmfile run. Each asks for what Berth does anyway. */
    @Option(
            names = {"--skip-deps", "--skip-refresh", "--skip-needs", "--skip-charts", "--no-color"},
            hidden = true)
    @SuppressWarnings("unused")
    private boolean ignored;

    final SetRequest.Builder request() {
        UserValues.Builder values = UserValues.builder();
        stateStrings.forEach(values::setString);
        stateValues.forEach(values::set);
        SetRequest.Builder request = SetRequest.builder()
                .file(file.isEmpty() ? environment().getOrDefault("HELMFILE_FILE_PATH", "") : file)
                .environment(
                        environmentName.isEmpty()
                                ? environment().getOrDefault("HELMFILE_ENVIRONMENT", "")
                                : environmentName)
                .namespace(cluster.chosenNamespace(Map.of()).orElse(""))
                .defaultNamespace(cluster.chosenNamespace(environment()).orElse(""))
                .kubeContext(cluster.context())
                .chart(chart)
                .sequentialHelmfiles(sequential)
                .stateValues(values.build());
        if (includeNeeds || includeTransitiveNeeds) {
            request.includedNeeds(
                    includeTransitiveNeeds ? SetRequest.IncludedNeeds.TRANSITIVE : SetRequest.IncludedNeeds.DIRECT);
        }
        Optional.ofNullable(concurrency).ifPresent(request::concurrency);
        selectors.forEach(request::selector);
        stateFiles.forEach(request::stateValuesFile);
        return request;
    }

    final ReleaseSet read(SetRequest.Builder request) {
        return ReleaseSet.read(request.build(), Path.of(""), environment(), programs(), events());
    }

    final Connection connection(String context) {
        Connection given = cluster.connection(environment());
        return (context.isEmpty() ? given : given.inContext(context)).withPrograms(programs());
    }

    /** Prints what became of each member, also if the set failed. */
    final int report(OutputOptions output, Supplier<SetReport> work) {
        try {
            print(output, work.get());
            return 0;
        } catch (SetException e) {
            print(output, e.report());
            throw e;
        }
    }

    private void print(OutputOptions output, SetReport report) {
        Table table = new Table().row("RELEASE", "CHANGE", "STATE", "REVISION");
        for (SetMember member : report.members()) {
            Optional<Revision> revision =
                    Optional.ofNullable(member.deployment()).map(Deployment::revision);
            table.row(
                    member.id(),
                    member.change() == SetMember.Change.NONE ? "" : member.change(),
                    member.state(),
                    revision.map(made -> String.valueOf(made.number())).orElse(""));
        }
        output.print(out(), () -> table + report.summary() + "\n", report::data);
    }
}
