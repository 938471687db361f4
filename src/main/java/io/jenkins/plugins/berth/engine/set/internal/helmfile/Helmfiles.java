package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.chart.manifests.internal.UserFiles;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Walks from the file or directory that the user names through all nested Helmfiles, and collects their releases. */
public final class Helmfiles {
    public static final String DEFAULT_ENVIRONMENT = "default";

    /**
     * What the user asks of the files. An empty string is unset.
     *
     * @param assigned single state values
     * @param overrides the values of the top-level keys namespace, kubeContext and chart
     */
    public record Choice(
            String file,
            String environment,
            List<String> selectors,
            List<String> stateValuesFiles,
            Map<String, Object> assigned,
            Map<String, String> overrides,
            boolean sequential) {}

    /**
     * A release, and how it was reached.
     *
     * @param after the releases of the files that come before its own
     */
    public record Found(Release release, boolean selected, boolean enabled, List<Release> after) {}

    /** What a Helmfile hands down to those nested in it. */
    private record Descent(List<Path> above, List<Selector> selectors, Environment overrides, boolean hasOverrides) {}

    private final Workspace workspace;
    private final Choice choice;
    private final List<Selector> asked;
    private final List<Found> found = new ArrayList<>();
    private final List<State> states = new ArrayList<>();

    public Helmfiles(Workspace workspace, Choice choice) {
        this.workspace = workspace;
        this.choice = choice;
        asked = choice.selectors.stream().map(Selector::new).toList();
        Path start = start();
        Path directory = Files.isDirectory(start) ? start : UserFiles.parent(start);
        Environment empty = Environment.empty(choice.environment);
        Map<String, Object> values = new LinkedHashMap<>();
        for (String name : choice.stateValuesFiles) {
            Path file = UserFiles.existing(directory, name)
                    .or(() -> UserFiles.existing(workspace.files.home(), name))
                    .orElseThrow(() -> new BerthException(name + ": no such file"));
            Tree.mergeInto(values, new StateValues(workspace, directory, empty).ofFile(file));
        }
        Environment overrides = new Environment(choice.environment, "", Map.of(), values, choice.assigned);
        boolean given = !choice.stateValuesFiles.isEmpty() || !choice.assigned.isEmpty();
        visit(start, new Descent(List.of(), asked, overrides, given), List.of());
    }

    /** In the order in which Helmfile comes to them. */
    public List<Found> releases() {
        return List.copyOf(found);
    }

    /** Those that the selectors choose.  It is an error if there are none. */
    public List<Found> listed() {
        List<Found> selected = found.stream().filter(Found::selected).toList();
        if (selected.isEmpty()) {
            throw new BerthException("no release is declared for the environment " + choice.environment
                    + (asked.isEmpty() ? "" : " that matches " + String.join(" or ", choice.selectors)));
        }
        return selected;
    }

    Helmfiles readAgain(Workspace other) {
        return new Helmfiles(other, choice);
    }

    List<State> states() {
        return List.copyOf(states);
    }

    private Path start() {
        Path home = workspace.files.home();
        if (!choice.file.isEmpty()) {
            return UserFiles.existing(home, choice.file)
                    .orElseThrow(() -> new BerthException(choice.file + ": no such file or directory"));
        }
        List<String> usual = Stream.of("helmfile.yaml", "helmfile.yaml.gotmpl", "helmfile.d")
                .filter(name -> Files.exists(home.resolve(name)))
                .toList();
        if (usual.size() != 1) {
            throw new BerthException(
                    usual.isEmpty()
                            ? "there is no helmfile.yaml, helmfile.yaml.gotmpl or helmfile.d in " + home
                            : "there are both " + String.join(" and ", usual) + "; name the one to read");
        }
        return home.resolve(usual.get(0));
    }

    /** Returns the releases that whatever comes next has to wait for. */
    private List<Release> visit(Path path, Descent descent, List<Release> before) {
        if (!Files.isDirectory(path)) {
            return visitFile(path, descent, before);
        }
        Set<Release> last = new LinkedHashSet<>(before);
        for (Path file : workspace.files.matching(path, "*.{y*ml,y*ml.gotmpl}")) {
            last.addAll(visitFile(file, descent, choice.sequential ? List.copyOf(last) : before));
        }
        return List.copyOf(last);
    }

    private List<Release> visitFile(Path file, Descent descent, List<Release> before) {
        CancelledException.throwIfInterrupted();
        if (descent.above.contains(file)) {
            throw new BerthException("Helmfiles are nested in a cycle: "
                    + Stream.concat(descent.above.stream(), Stream.of(file))
                            .map(workspace.files::shown)
                            .collect(Collectors.joining(" -> ")));
        }
        String namespace = choice.overrides.getOrDefault("namespace", "");
        Optional<State> loaded = new StateLoader(workspace, UserFiles.parent(file), descent.overrides, namespace)
                .load(file)
                .filter(state -> choice.environment.equals(DEFAULT_ENVIRONMENT)
                        || descent.hasOverrides
                        || !state.spec().map("environments", Spec.class).isEmpty());
        if (loaded.isEmpty()) {
            workspace.events.warning(workspace.files.shown(file)
                    + " is left out, as it does not define the environment " + choice.environment);
            return before;
        }
        State state = overridden(loaded.get());
        List<Release> last = before;
        for (Spec nested : state.spec().specs("helmfiles")) {
            last = visitNested(state, nested, descent, last);
        }
        states.add(state);
        List<Release> own = new ReleaseTemplates(workspace, state).releases();
        for (Release release : own) {
            boolean selected = descent.selectors.isEmpty()
                    || descent.selectors.stream().anyMatch(selector -> selector.matches(release.labels()));
            found.add(new Found(release, selected, release.isEnabled(), last));
        }
        return own.isEmpty() ? last : own;
    }

    private List<Release> visitNested(State state, Spec nested, Descent descent, List<Release> before) {
        if (!nested.has("path")) {
            throw nested.start().error("an item of helmfiles needs a path");
        }
        List<Selector> own =
                nested.texts("selectors").stream().map(Selector::new).toList();
        boolean inherits = nested.flag("selectorsInherited", false);
        if (inherits && !own.isEmpty()) {
            throw nested.node("selectors").error("selectors and selectorsInherited rule each other out");
        }
        if (!asked.isEmpty()
                && !own.isEmpty()
                && asked.stream().allMatch(selector -> own.stream().allMatch(selector::contradicts))) {
            return before;
        }
        boolean explicit =
                workspace.variable("HELMFILE_EXPERIMENTAL").matches("true|.*explicit-selector-inheritance.*");
        Environment empty = Environment.empty(choice.environment);
        Map<String, Object> values = new StateValues(workspace, state.directory(), empty).of(nested.nodes("values"));
        Descent down = new Descent(
                Stream.concat(descent.above.stream(), Stream.of(state.file())).toList(),
                inherits || (!nested.has("selectors") && !explicit) ? descent.selectors : own,
                new Environment(choice.environment, "", Map.of(), values, Map.of()),
                !nested.nodes("values").isEmpty());
        List<Release> last = before;
        for (Path path : workspace.find(state.directory(), nested.node("path"), state.missingFileHandler(Spec.EMPTY))) {
            last = visit(path, down, last);
        }
        return last;
    }

    private State overridden(State state) {
        Spec spec = state.spec();
        if (spec.specs("releases").isEmpty()) {
            return state;
        }
        for (Map.Entry<String, String> override : choice.overrides.entrySet()) {
            String key = override.getKey();
            if (!spec.text(key).isEmpty() && !spec.text(key).equals(override.getValue())) {
                throw spec.node(key).error(key + " is set here for all releases, so it cannot be given another value");
            }
            spec = spec.with(key, override.getValue(), spec.node("releases"));
        }
        if (choice.overrides.containsKey("kubeContext")) {
            Spec defaults =
                    spec.spec("helmDefaults").with("kubeContext", spec.text("kubeContext"), spec.node("releases"));
            spec = spec.with("helmDefaults", defaults, spec.node("releases"));
        }
        return new State(state.file(), state.directory(), spec, state.environment());
    }
}
