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
import io.jenkins.plugins.berth.engine.cluster.Cluster;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.ServerRendering;
import io.jenkins.plugins.berth.engine.template.Renderer;
import io.jenkins.plugins.berth.engine.template.Template;
import io.jenkins.plugins.berth.engine.template.TemplateSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth template}. It reaches a cluster only to validate. */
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

    @Option(
            names = "--validate",
            description = "Render for the cluster, and have it check the objects. Also: --dry-run=server.")
    private boolean validate;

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
        if (!List.of("", "client", "true", "server").contains(dryRun)) {
            throw new BerthException(
                    "berth template changes nothing, so --dry-run must be client or server, not " + dryRun);
        }
        if (outputFolder != null && !showOnly.isEmpty()) {
            throw new BerthException("--show-only and --output-dir cannot be used together");
        }
        String name = releaseName();
        ReleaseId.checkName(name);
        TemplateOutput output = new TemplateOutput(render(name), extras());
        if (outputFolder != null) {
            output.writeIn(releaseNameInPaths ? outputFolder.resolve(name) : outputFolder)
                    .forEach(path -> out().println("wrote " + path));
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
        Chart rendered = postRenderOptions.applyTo(chart, programs());
        String namespace = clusterOptions.namespace(environment());
        RenderRequest.Builder request = RenderRequest.of(name, rendered)
                .namespace(namespace)
                .upgrade(upgrade)
                .values(values.values())
                .origins(values)
                .capabilities(capabilities)
                .skipSchemaValidation(skipSchemaValidation);
        try {
            if (!validate && !dryRun.equals("server")) {
                return ChartRenderer.render(request.build(), events());
            }
            try (Cluster cluster = clusterOptions.connect(environment())) {
                return new ServerRendering(cluster, events())
                        .render(
                                request,
                                rendered,
                                DeployRequest.builder(new ReleaseId(namespace, name))
                                        .values(values.values())
                                        .origins(values)
                                        .skipSchemaValidation(skipSchemaValidation));
            }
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
}
