package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.manifests.ManifestsChart;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.ManifestSet;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.ObjectPatch;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.PatchReader;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.ProgramPostRenderer;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.UserFiles;
import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.chart.source.ChartSources;
import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import io.jenkins.plugins.berth.engine.program.ProgramCall;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds the chart of each release. One that several releases use is loaded once. Several threads may use it. */
public final class ReleaseCharts {
    private final Workspace workspace;
    private final SecretDependence dependence;
    private final List<Spec> allRepositories;
    private final Map<List<Object>, Chart> loaded = new ConcurrentHashMap<>();

    /** As in Helmfile, a repository that one file declares serves the others too. */
    public ReleaseCharts(Workspace workspace, Helmfiles helmfiles) {
        dependence = new SecretDependence(workspace, helmfiles);
        this.workspace = workspace;
        allRepositories = helmfiles.states().stream()
                .flatMap(state -> state.spec().specs("repositories").stream())
                .toList();
    }

    /** The chart with the release's patches and post-renderer, and its values. */
    public ManifestsChart of(Release release, Events events) {
        String override = release.state().spec().text("chart");
        String reference = override.isEmpty() ? release.chart() : override;
        Optional<Path> local = UserFiles.existing(release.state().directory(), reference);
        if (local.isPresent()
                && Files.isDirectory(local.get())
                && !Files.exists(local.get().resolve("Chart.yaml"))) {
            ManifestsChart manifests = manifests(release, local.get());
            return new ManifestsChart(postRendered(manifests.chart(), release), manifests.values());
        }
        return new ManifestsChart(
                postRendered(chart(release, reference, local, events), release),
                dependence.mark(release, new ReleaseValues(workspace, release).load()));
    }

    /** The secrets that may reach the release's objects by another way than its values. */
    public List<String> secretsBesideValues(Release release) {
        boolean patched = Stream.of("jsonPatches", "strategicMergePatches", "postRendererArgs")
                .anyMatch(release.options()::has);
        return patched ? workspace.distinctiveStateSecrets() : List.of();
    }

    private Chart chart(Release release, String reference, Optional<Path> local, Events events) {
        Spec options = release.options();
        String version = release.version().isEmpty() && options.flag("devel", false) ? ">0.0.0-0" : release.version();
        Optional<Spec> repository = local.isPresent() ? Optional.empty() : repository(release, reference);
        if (reference.contains("::")) {
            throw release.spec()
                    .node("chart")
                    .error("Berth does not support charts that go-getter fetches; check this one out, or publish it");
        }
        Spec access = repository.orElse(Spec.EMPTY);
        boolean insecure = access.flag("skipTLSVerify", false) || options.flag("insecureSkipTLSVerify", false);
        boolean plain = access.flag("plainHttp", false) || options.flag("plainHttp", false);
        String name = local.map(Path::toString).orElse(reference);
        // A hook may write the chart, so what was loaded before it ran does not count.
        Object owner = release.spec().specs("hooks").isEmpty() ? "" : release;
        List<Object> key = List.of(name, version, access, insecure, plain, owner);
        Chart known = loaded.get(key);
        if (known != null) {
            return known;
        }
        ChartRequest.Builder request = repository
                .map(entry -> inRepository(entry, reference.substring(reference.indexOf('/') + 1)))
                .orElseGet(() -> ChartRequest.builder(name))
                .version(version)
                .insecureSkipTlsVerify(insecure)
                .plainHttp(plain);
        if (local.isPresent()) {
            // Its dependencies may be in the repositories that Helmfile would have added to Helm.
            allRepositories.stream()
                    .filter(entry -> !entry.text("url").isEmpty()
                            && !SecretReferences.isIn(entry.text("username") + entry.text("password")))
                    .forEach(entry -> request.knownRepository(
                            entry.text("name"), inRepository(entry, name).build()));
        }
        return loaded.computeIfAbsent(
                key,
                same -> ChartSources.load(
                        request.build(), release.state().directory(), workspace.variables, workspace.programs, events));
    }

    private Optional<Spec> repository(Release release, String reference) {
        return Stream.concat(release.state().spec().specs("repositories").stream(), allRepositories.stream())
                .filter(entry -> reference.startsWith(entry.text("name") + "/"))
                .findFirst();
    }

    private ChartRequest.Builder inRepository(Spec repository, String chart) {
        String url = repository.text("url");
        if (url.isEmpty()) {
            throw repository.start().error("a repository needs a url");
        }
        return ChartRequest.builder(chart)
                .repository(repository.flag("oci", false) ? "oci://" + url.replaceFirst("^\\w+://", "") : url)
                .credentials(credential(repository, "username"), credential(repository, "password"))
                .insecureSkipTlsVerify(repository.flag("skipTLSVerify", false))
                .passCredentials(repository.flag("passCredentials", false))
                .caFile(repository.text("caFile"))
                .clientCertificate(repository.text("certFile"), repository.text("keyFile"))
                .registryConfig(repository.text("registryConfig"));
    }

    private String credential(Spec repository, String key) {
        String given = repository.text(key);
        SecretReferences.refuse(given, path -> repository.node(key).place());
        String variable = (repository.text("name").replace('-', '_') + "_" + key).toUpperCase(Locale.ROOT);
        return given.isEmpty() ? workspace.variable(variable) : given;
    }

    private ManifestsChart manifests(Release release, Path directory) {
        ManifestSet manifests = new ManifestSet(workspace.files, workspace.programs);
        if (ManifestSet.isKustomization(directory)) {
            String program = release.state().spec().text("kustomizeBinary");
            manifests.addKustomization(program.isEmpty() ? "kustomize" : program, workspace.files.shown(directory));
            KustomizeValues.apply(new ReleaseValues(workspace, release).load(), manifests, release);
        } else {
            for (Path file : workspace.files.tree(directory)) {
                String name = workspace.files.shown(file);
                if (name.matches(".*\\.ya?ml\\.gotmpl")) {
                    manifests.add(
                            name.replaceFirst("\\.gotmpl$", ""),
                            workspace.read(file, release::templateData).text());
                } else if (name.matches(".*\\.ya?ml") && Files.isRegularFile(file)) {
                    manifests.add(name, workspace.files.text(file));
                }
            }
        }
        return manifests.toChart(release.name(), workspace::holdsStateSecret);
    }

    private Chart postRendered(Chart chart, Release release) {
        Chart changed = chart;
        PatchReader reader = new PatchReader(workspace.files, release.state().directory());
        for (String key : List.of("jsonPatches", "strategicMergePatches")) {
            for (YamlNode entry : release.spec().nodes(key)) {
                for (YamlNode patch : documents(entry, release)) {
                    Map<String, Object> body = Yaml.readMap(Yaml.writePretty(patch.plain()), patch.place());
                    boolean json = key.equals("jsonPatches");
                    for (ObjectPatch each : reader.entry(json ? body : Map.of("patch", body), patch.place())) {
                        changed = changed.withPostRenderer(json ? each.optional(workspace.events) : each);
                    }
                }
            }
        }
        Spec options = release.options();
        if (options.text("postRenderer").isEmpty()) {
            return changed;
        }
        Templates templates = new Templates(workspace, release.state().directory());
        List<String> arguments = options.nodes("postRendererArgs").stream()
                .map(argument -> templates.render(argument, release::templateData))
                .toList();
        ProgramCall call = ProgramCall.of(options.text("postRenderer"), arguments)
                .in(release.state().directory().toString());
        return changed.withPostRenderer(new ProgramPostRenderer(call, workspace.programs));
    }

    private List<YamlNode> documents(YamlNode entry, Release release) {
        return entry.isMap()
                ? List.of(entry)
                : workspace
                        .find(
                                release.state().directory(),
                                entry,
                                release.state().missingFileHandler(release.spec()))
                        .stream()
                        .flatMap(file -> workspace.read(file, release::templateData).documents().stream())
                        .toList();
    }
}
