package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.format.Tree;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import io.jenkins.plugins.berth.engine.template.GoValues;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One release of a Helmfile, with what it inherits merged in and its templates rendered. */
public final class Release {
    private final State state;
    private final Spec spec;
    private final Map<String, String> labels;

    Release(State state, Spec spec) {
        this.state = state;
        this.spec = spec;
        labels = new TreeMap<>(labelsOf(spec));
        labels.put("name", name());
        labels.put("namespace", namespace());
        labels.put("chart", chart().substring(chart().lastIndexOf('/') + 1));
    }

    public String name() {
        return spec.text("name");
    }

    /** Empty for that of the context. */
    public String namespace() {
        return spec.text("namespace");
    }

    /** Empty for the current one. */
    public String kubeContext() {
        String own = spec.text("kubeContext");
        return own.isEmpty() ? state.environmentSpec().text("kubeContext") : own;
    }

    public String chart() {
        return spec.text("chart");
    }

    public String version() {
        return spec.text("version");
    }

    public boolean isInstalled() {
        return spec.flag("installed", true);
    }

    public Map<String, String> labels() {
        return Collections.unmodifiableMap(labels);
    }

    /** Its own keys, and those of helmDefaults for the rest. */
    public Spec options() {
        Spec options = spec.orElse(state.spec().spec("helmDefaults"));
        for (YamlNode flag : Stream.concat(options.nodes("args").stream(), options.nodes("syncArgs").stream())
                .toList()) {
            options = options.with(Objects.requireNonNull(Shapes.KEYS_OF_FLAGS.get(flag.text())), true, flag);
        }
        return options;
    }

    public State state() {
        return state;
    }

    /** Where it was written. */
    public String place() {
        return spec.node("name").place();
    }

    Spec spec() {
        return spec;
    }

    /** Whether its condition holds. */
    boolean isEnabled() {
        String condition = spec.text("condition");
        if (condition.isEmpty()) {
            return true;
        }
        String[] keys = condition.split("\\.", -1);
        if (!keys[keys.length - 1].equals("enabled")) {
            throw spec.node("condition").error("a condition has the form NAME.enabled");
        }
        Tree parent = Tree.of(state.environment().merged(), Arrays.copyOf(keys, keys.length - 1));
        if (!(parent.value() instanceof Map)) {
            throw spec.node("condition").error("the state values have no map above " + condition);
        }
        return parent.at("enabled").isTrue();
    }

    /** What {@code needs} calls it: context, namespace and name. */
    List<String> key() {
        return List.of(spec.text("kubeContext"), namespace(), name());
    }

    /** The key that one of its needs means. A context's name may have slashes in it. */
    List<String> keyOf(String need) {
        List<String> parts = List.of(need.split("/", -1));
        int count = parts.size();
        return List.of(
                count > 2 ? String.join("/", parts.subList(0, count - 2)) : spec.text("kubeContext"),
                count > 1 ? parts.get(count - 2) : namespace(),
                parts.get(count - 1));
    }

    Struct templateData() {
        return templateData(state, spec, labels);
    }

    static Struct templateData(State state, Spec release, Map<String, String> labels) {
        return state.environment()
                .templateData(state.spec().text("namespace"))
                .with(
                        "Environment",
                        state.environment().data(state.environment().values()))
                .with("KubeContext", state.spec().text("kubeContext"))
                .with("Chart", state.spec().text("chart"))
                .with(
                        "Release",
                        new Struct("state.releaseTemplateDataRelease")
                                .with("Name", release.text("name"))
                                .with("Namespace", release.text("namespace"))
                                .with("Labels", GoValues.stringMap(new LinkedHashMap<>(labels)))
                                .with("Chart", release.text("chart"))
                                .with("ChartVersion", release.text("version"))
                                .with("Version", release.text("version"))
                                .with("KubeContext", release.text("kubeContext")));
    }

    static Map<String, String> labelsOf(Spec release) {
        Map<String, String> labels = new TreeMap<>();
        release.map("labels", YamlNode.class).forEach((key, value) -> labels.put(key, value.text()));
        return labels;
    }

    @Override
    public String toString() {
        return Stream.of(spec.text("kubeContext"), namespace(), name())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("/"));
    }
}
