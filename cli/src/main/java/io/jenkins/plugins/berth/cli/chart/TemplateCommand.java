package io.jenkins.plugins.berth.cli.chart;

import io.jenkins.plugins.berth.cli.BerthCommand;
import io.jenkins.plugins.berth.cli.ClusterOptions;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartRenderer;
import io.jenkins.plugins.berth.engine.chart.InvalidManifestException;
import io.jenkins.plugins.berth.engine.chart.RenderRequest;
import io.jenkins.plugins.berth.engine.chart.RenderedChart;
import io.jenkins.plugins.berth.engine.chart.TemplateOutput;
import io.jenkins.plugins.berth.engine.chart.TemplateOutput.Extra;
import io.jenkins.plugins.berth.engine.chart.values.LoadedValues;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.template.Renderer;
import io.jenkins.plugins.berth.engine.template.Template;
import io.jenkins.plugins.berth.engine.template.TemplateSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth template}. It never reaches a cluster. */
@Command(name = "template", description = "Render a chart and print its manifests.", sortOptions = false)
public final class TemplateCommand extends BerthCommand {
    @Parameters(
            arity = "1..2",
            paramLabel = "[NAME] CHART",
            hideParamSyntax = true,
            description = "The release's name (default: release-name) and the chart.")
    private List<String> arguments = new ArrayList<>();

    @Option(
            names = {"-s", "--show-only"},
            paramLabel = "TEMPLATE",
            description = "Print only what these templates render, such as templates/service.yaml.")
    private List<String> showOnly = new ArrayList<>();

    @Option(names = "--output-dir", paramLabel = "FOLDER", description = "Write a file for each template instead.")
    private @Nullable Path outputFolder;

    @Option(names = "--release-name", description = "Put the release's name into the paths under --output-dir.")
    private boolean releaseNameInPaths;

    @Option(names = "--include-crds", description = "Include the files in crds/.")
    private boolean includeCrds;

    @Option(names = "--no-hooks", description = "Leave hooks out.")
    private boolean noHooks;

    @Option(names = "--skip-tests", description = "Leave test hooks out.")
    private boolean skipTests;

    @Option(names = "--is-upgrade", description = "Set .Release.IsUpgrade instead of .Release.IsInstall.")
    private boolean upgrade;

    @Option(names = "--kube-version", paramLabel = "VERSION", description = "Set .Capabilities.KubeVersion.")
    private String kubeVersion = "";

    @Option(
            names = {"-a", "--api-versions"},
            split = ",",
            paramLabel = "VERSION",
            description = "Add to .Capabilities.APIVersions.")
    private List<String> apiVersions = new ArrayList<>();

    @Option(names = "--skip-schema-validation", description = "Do not check the values against values.schema.json.")
    private boolean skipSchemaValidation;

    @Mixin
    private ValuesOptions valuesOptions;

    @Mixin
    private ChartOptions chartOptions;

    @Mixin
    private PostRenderOptions postRenderOptions;

    @Mixin
    private ClusterOptions clusterOptions;

    @Option(
            names = "--name-template",
            paramLabel = "TEMPLATE",
            description = "A template that gives the release's name.")
    private String nameTemplate = "";

    @Option(names = "--dry-run", arity = "0..1", hidden = true, preprocessor = OnlyAttachedValue.class)
    private String dryRun = "";

    @Option(
            names = {"--wait", "--server-side"},
            arity = "0..1",
            hidden = true,
            preprocessor = OnlyAttachedValue.class)
    @SuppressWarnings("UnusedVariable") // Helm takes install's flags here too, to no effect.
    private String installMode = "";

    @Option(
            names = {"--timeout", "--description", "-l", "--labels"},
            hidden = true)
    @SuppressWarnings("UnusedVariable")
    private String installSetting = "";

    @Option(
            names = {
                "--create-namespace",
                "--skip-crds",
                "-g",
                "--generate-name",
                "--replace",
                "--atomic",
                "--rollback-on-failure",
                "--wait-for-jobs",
                "--force",
                "--force-replace",
                "--force-conflicts",
                "--take-ownership",
                "--disable-openapi-validation",
                "--hide-notes",
                "--render-subchart-notes"
            },
            hidden = true)
    @SuppressWarnings("UnusedVariable")
    private boolean installSwitch;

    @Override
    protected int run() {
        if (!List.of("", "client", "true").contains(dryRun)) {
            throw new BerthException("berth template never reaches a cluster, so it has no --dry-run=" + dryRun
                    + "; to ask one, use berth install --dry-run=server");
        }
        if (outputFolder != null && !showOnly.isEmpty()) {
            throw new BerthException("--show-only and --output-dir cannot be used together");
        }
        String name = releaseName();
        ReleaseId.checkName(name);
        TemplateOutput output = new TemplateOutput(render(name), extras());
        if (outputFolder != null) {
            write(output.files(), releaseNameInPaths ? outputFolder.resolve(name) : outputFolder);
        } else {
            manifestOut().print(showOnly.isEmpty() ? output.text() : output.textOf(showOnly));
        }
        return 0;
    }

    private RenderedChart render(String name) {
        Capabilities capabilities = Capabilities.DEFAULT.withApiVersions(apiVersions);
        if (!kubeVersion.isEmpty()) {
            capabilities = capabilities.withKubeVersion(kubeVersion);
        }
        LoadedValues values = valuesOptions.load(in(), environment(), events());
        Chart chart = chartOptions.load(arguments.get(arguments.size() - 1), environment(), events());
        RenderRequest request = RenderRequest.of(name, postRenderOptions.applyTo(chart, programs()))
                .namespace(clusterOptions.namespace(environment()))
                .upgrade(upgrade)
                .values(values.values())
                .origins(values)
                .capabilities(capabilities)
                .skipSchemaValidation(skipSchemaValidation)
                .build();
        try {
            return ChartRenderer.render(request, events());
        } catch (InvalidManifestException invalid) {
            if (!clusterOptions.isDebug(environment())) {
                throw new BerthException(invalid.getMessage() + " (--debug prints what was rendered)", invalid);
            }
            out().print(invalid.rendered());
            throw invalid;
        }
    }

    private String releaseName() {
        if (nameTemplate.isEmpty()) {
            return arguments.size() == 2 ? arguments.get(0) : "release-name";
        }
        if (arguments.size() == 2) {
            throw new BerthException("give either a release name or --name-template, not both");
        }
        Template template = Template.parse("--name-template", nameTemplate);
        return Renderer.builder(TemplateSet.of(List.of(template))).build().render(template.name(), null);
    }

    private Set<Extra> extras() {
        Set<Extra> extras = new HashSet<>();
        if (includeCrds) {
            extras.add(Extra.CRDS);
        }
        if (!noHooks) {
            extras.addAll(skipTests ? List.of(Extra.HOOKS) : List.of(Extra.HOOKS, Extra.TESTS));
        }
        return extras;
    }

    private void write(Map<String, String> files, Path folder) {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = folder.resolve(file.getKey());
            try {
                Files.createDirectories(path.resolveSibling(""));
                Files.writeString(path, file.getValue());
            } catch (IOException e) {
                throw new BerthException("cannot write " + path + ": " + e.getMessage(), e);
            }
            out().println("wrote " + path);
        }
    }
}
