package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.chart.manifests.internal.UserFiles;
import io.jenkins.plugins.berth.engine.format.Leaves;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Loads lists of state values: files, globs and maps, each laid over those before it. */
final class StateValues {
    private final Workspace workspace;
    private final Path directory;
    private final Environment context;

    /** @param context what .gotmpl files see */
    StateValues(Workspace workspace, Path directory, Environment context) {
        this.workspace = workspace;
        this.directory = directory;
        this.context = context;
    }

    /** The values of an environment, with its secrets on top. */
    Map<String, Object> ofEnvironment(Spec environment, String missingFileHandler) {
        boolean fallback = environment.text("mergeStrategy").equals("fallback");
        Map<String, Object> values = new LinkedHashMap<>();
        for (YamlNode entry : environment.nodes("values")) {
            for (Function<Environment, Map<String, Object>> layer : layers(entry, missingFileHandler)) {
                if (fallback) {
                    Environment earlier = new Environment(context.name(), "", values, Map.of(), Map.of());
                    values = Environment.merge(layer.apply(earlier.under(context)), values);
                } else {
                    Tree.mergeInto(values, layer.apply(context));
                }
            }
        }
        for (YamlNode entry : environment.nodes("secrets")) {
            for (Path file : workspace.find(directory, entry, missingFileHandler)) {
                SourceText source = read(file, context);
                ReleaseValues.checkEncrypted(source.secrets(), entry);
                Tree.mergeInto(values, values(source));
            }
        }
        return values;
    }

    Map<String, Object> of(List<YamlNode> entries) {
        Map<String, Object> values = new LinkedHashMap<>();
        entries.forEach(entry -> layers(entry, "").forEach(layer -> Tree.mergeInto(values, layer.apply(context))));
        return values;
    }

    Map<String, Object> ofFile(Path file) {
        return values(read(file, context));
    }

    private List<Function<Environment, Map<String, Object>>> layers(YamlNode entry, String missingFileHandler) {
        if (entry.isMap()) {
            return List.of(seen -> Tree.of(entry.plain()).map());
        }
        List<Function<Environment, Map<String, Object>>> layers = new ArrayList<>();
        for (Path file : workspace.find(directory, entry, missingFileHandler)) {
            if (UserFiles.name(file).endsWith(".hcl")) {
                throw entry.error("Berth does not support state values in HCL");
            }
            layers.add(seen -> values(read(file, seen)));
        }
        return layers;
    }

    private SourceText read(Path file, Environment seen) {
        return workspace.read(file, () -> seen.templateData(""));
    }

    /** Helmfile reads the first document alone. */
    private Map<String, Object> values(SourceText source) {
        List<YamlNode> documents = source.documents();
        if (documents.isEmpty()) {
            return new LinkedHashMap<>();
        }
        if (!documents.get(0).isMap()) {
            throw documents.get(0).error("state values must be keys with values");
        }
        if (documents.size() > 1) {
            workspace.events.warning(
                    documents.get(1).place() + ": Helmfile reads only the first document of state values");
        }
        Map<String, Object> values = Tree.of(documents.get(0).plain()).map();
        Set<List<String>> secrets = Set.copyOf(source.secrets());
        if (secrets.isEmpty()) {
            return values;
        }
        Tree noted = Leaves.replace(
                values,
                (path, leaf) -> secrets.contains(path) && !(leaf instanceof Boolean) && !leaf.equals("")
                        ? workspace.stateSecret(leaf)
                        : leaf);
        workspace.hideStateSecrets();
        return noted.map();
    }
}
