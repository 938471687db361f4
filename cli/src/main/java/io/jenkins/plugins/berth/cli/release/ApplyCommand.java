package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.cli.chart.PostRenderOptions;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.manifests.ManifestsChart;
import io.jenkins.plugins.berth.engine.chart.manifests.ManifestsRequest;
import io.jenkins.plugins.berth.engine.release.DeployRequest;
import io.jenkins.plugins.berth.engine.release.Deployment;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.engine.release.Revision;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code berth apply}. */
@Command(
        description = "Deploy plain manifests or a kustomization as a release.",
        customSynopsis = "berth apply NAME (-f PATH... | -k DIR) [flags]")
final class ApplyCommand extends ReleaseCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "The release.")
    private String name = "";

    @Option(
            names = {"-f", "--filename"},
            arity = "1..*",
            paramLabel = "PATH",
            description = "YAML or JSON files, directories, globs, URLs, or - for standard input.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = {"-R", "--recursive"},
            description = "Also read the directories below each directory.")
    private boolean recursive;

    @Option(
            names = {"-k", "--kustomize"},
            paramLabel = "DIR",
            description = "A kustomization, which kustomize builds.")
    private String kustomization = "";

    @Option(
            names = "--image",
            paramLabel = "NAME=IMAGE",
            description = "Replace the images of this name; may be repeated.")
    private Map<String, String> images = new LinkedHashMap<>();

    @Option(names = "--var", paramLabel = "NAME=VALUE", description = "Replace $${NAME} in strings; may be repeated.")
    private Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = "--plan",
            arity = "0..1",
            paramLabel = "TOKEN",
            description = "Show the plan instead. With its token, apply only what it showed, or refuse.")
    private @Nullable String plan;

    @Option(
            names = {"--rollback-on-failure", "--atomic"},
            description = "Wait, and undo the change if it fails.")
    private boolean rollbackOnFailure;

    @Mixin
    private OwnershipFlags ownership;

    @Mixin
    private PostRenderOptions postRender;

    @Mixin
    private ApplyFlags apply;

    @Mixin
    private DiffOutput output;

    @Override
    int execute() {
        ReleaseId release = release(name);
        ManifestsRequest.Builder manifests =
                ManifestsRequest.builder().recursive(recursive).kustomization(kustomization);
        files.forEach(manifests::file);
        images.forEach(manifests::image);
        variables.forEach(manifests::variable);
        ManifestsChart source = manifests.build().load(name, Path.of(""), in(), environment(), programs(), events());
        Chart chart = postRender.applyTo(source.chart(), programs());
        OperationOptions.Builder options = apply.options(environment()).planToken(plan == null ? "" : plan);
        DeployRequest request = ownership
                .request(release, source.values())
                .installIfMissing(true)
                .previousValues(DeployRequest.PreviousValues.RESET)
                .rollbackOnFailure(rollbackOnFailure)
                .options((rollbackOnFailure ? apply.waiting(options) : options).build())
                .build();
        if ("".equals(plan)) {
            return output.print(out(), releases().plan(chart, request));
        }
        Deployment deployment = releases().upgrade(chart, request);
        Revision revision = Objects.requireNonNull(deployment.revision());
        String status = deployment.outcome() == Deployment.Outcome.DRY_RUN
                ? "dry run"
                : revision.status().toString();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("name", name);
        facts.put("namespace", release.namespace());
        facts.put("revision", revision.number());
        facts.put("status", status);
        String heading = facts.entrySet().stream()
                .map(fact -> fact.getKey().toUpperCase(Locale.ROOT) + ": " + fact.getValue() + "\n")
                .collect(Collectors.joining());
        return output.print(out(), deployment.diff(), heading, facts);
    }
}
