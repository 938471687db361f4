package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Loads one Helmfile. Its parts, which {@code ---} separates, are rendered one by one, each with the state values of
 * those before it.
 */
final class StateLoader {
    private static final String SEPARATOR = "\n---\n";

    private final Workspace workspace;
    private final Path directory;
    private final Environment overrides;
    private final String namespace;

    /** @param overrides the values from the user, or from the Helmfile above */
    StateLoader(Workspace workspace, Path directory, Environment overrides, String namespace) {
        this.workspace = workspace;
        this.directory = directory;
        this.overrides = overrides;
        this.namespace = namespace;
    }

    /** Empty if the file has environments, and the one in use is not among them. */
    Optional<State> load(Path file) {
        return load(file, Environment.empty(overrides.name()), false);
    }

    private Optional<State> load(Path file, Environment inherited, boolean isBase) {
        String name = workspace.files.shown(file);
        String written = workspace.files.text(file).replace("\r\n", "\n");
        boolean isTemplate = name.endsWith(".gotmpl")
                || workspace.variable("HELMFILE_RENDER_YAML").equals("true");
        State state = new State(file, directory, Spec.EMPTY, inherited);
        int linesAbove = 0;
        for (String part : written.split(SEPARATOR, -1)) {
            Environment seen =
                    isBase ? state.environment() : state.environment().under(overrides);
            String above = "\n".repeat(linesAbove);
            String text = isTemplate
                    ? new Templates(workspace, directory)
                            .render(name, "{{/*" + above + "*/}}" + part, seen.templateData(namespace))
                    : part;
            Spec own = parse(new SourceText(name, written, above + text, List.of()), isTemplate);
            if (isBase && !own.nodes("bases").isEmpty()) {
                throw own.node("bases").error("a base cannot have bases");
            }
            Spec whole = withBases(own, seen);
            if (!state.spec().specs("releases").isEmpty()
                    && !whole.specs("releases").isEmpty()) {
                workspace.events.warning(whole.node("releases").place() + ": as in Helmfile, these releases replace"
                        + " those above the ---, in "
                        + state.spec().node("releases").place());
            }
            state = new State(
                    file,
                    directory,
                    state.spec().under(whole, Spec.Lists.REPLACE, workspace.events),
                    withValues(new State(file, directory, whole, seen)));

            Set<String> defined = state.spec().map("environments", Spec.class).keySet();
            if (!isBase
                    && !defined.isEmpty()
                    && !defined.contains(seen.name())
                    && !seen.name().equals(Helmfiles.DEFAULT_ENVIRONMENT)) {
                return Optional.empty();
            }
            linesAbove +=
                    (int) (part + SEPARATOR).chars().filter(c -> c == '\n').count();
        }
        return Optional.of(state);
    }

    private Spec parse(SourceText source, boolean isTemplate) {
        List<YamlNode> documents;
        try {
            documents = isTemplate ? source.documents() : YamlNode.read(source.text(), source.name());
        } catch (BerthException e) {
            throw isTemplate || !source.text().contains("{{")
                    ? e
                    : new BerthException(
                            e.getMessage() + ". A Helmfile is a template only if its name ends in .gotmpl", e);
        }
        Spec spec = Spec.EMPTY;
        for (YamlNode document : documents) {
            spec = spec.under(Shapes.STATE.read(document), Spec.Lists.APPEND, workspace.events);
        }
        return spec;
    }

    private Spec withBases(Spec own, Environment seen) {
        Spec merged = Spec.EMPTY;
        for (YamlNode name : own.nodes("bases")) {
            for (Path file : workspace.find(directory, name, "")) {
                merged = layered(merged, load(file, seen, true).orElseThrow().spec());
            }
        }
        return layered(merged, own);
    }

    /** Unlike anything else with a name, an environment is merged with its namesake below. */
    private Spec layered(Spec below, Spec above) {
        Spec merged = below.under(above, Spec.Lists.APPEND, workspace.events);
        if (!above.has("environments")) {
            return merged;
        }
        Map<String, Spec> environments = below.map("environments", Spec.class);
        above.map("environments", Spec.class)
                .forEach((name, top) -> environments.merge(name, top, (lower, upper) -> {
                    Spec both = lower.under(upper, Spec.Lists.APPEND, workspace.events);
                    return both.text("mergeStrategy").equals("fallback") && upper.has("values")
                            ? both.with(
                                    "values",
                                    upper.under(lower, Spec.Lists.APPEND, Events.NONE)
                                            .nodes("values"),
                                    upper.node("values"))
                            : both;
                }));
        return merged.with("environments", environments, above.node("environments"));
    }

    private Environment withValues(State part) {
        Environment seen = part.environment();
        Spec chosen = part.environmentSpec();
        StateValues loader = new StateValues(workspace, directory, seen);
        Map<String, Object> defaults = Tree.copy(seen.defaults());
        Map<String, Object> values = loader.ofEnvironment(chosen, part.missingFileHandler(chosen));
        Tree.mergeInto(defaults, loader.of(part.spec().nodes("values")));
        return new Environment(
                seen.name(),
                seen.kubeContext().isEmpty() ? chosen.text("kubeContext") : seen.kubeContext(),
                defaults,
                Environment.merge(seen.values(), values),
                seen.assigned());
    }
}
