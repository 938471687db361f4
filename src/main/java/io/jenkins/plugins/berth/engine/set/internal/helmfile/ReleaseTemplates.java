package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.format.Yaml;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Completes the releases of one Helmfile: {@code inherit}, the file's defaults, and templates in their strings. */
final class ReleaseTemplates {
    private static final int PASSES = 6;
    private static final List<String> IDENTITY = List.of("name", "chart", "namespace", "version");

    private final Workspace workspace;
    private final State state;
    private final Templates templates;

    ReleaseTemplates(Workspace workspace, State state) {
        this.workspace = workspace;
        this.state = state;
        this.templates = new Templates(workspace, state.directory());
    }

    List<Release> releases() {
        LockFile lock = new LockFile(workspace, state);
        return state.spec().specs("releases").stream()
                .map(written -> new Release(state, lock.pin(complete(written))))
                .toList();
    }

    private Spec complete(Spec written) {
        Spec merged = withDefaults(inherited(withDefaultInherit(written), List.of()));
        Spec release = withIdentity(merged);
        for (String key : List.of("name", "chart")) {
            if (release.text(key).isEmpty()
                    && !(key.equals("chart") && state.spec().has(key))) {
                throw written.start().error("a release needs a " + key);
            }
        }
        release = withRest(release);
        for (String key : List.of("kubeContext", "namespace")) {
            if (!state.spec().text(key).isEmpty()) {
                release = release.with(key, state.spec().text(key), state.spec().node(key));
            }
        }
        return release;
    }

    private Spec withDefaultInherit(Spec release) {
        List<Spec> all = new ArrayList<>();
        List<Spec> own = release.specs("inherit");
        for (YamlNode name : state.spec().nodes("defaultInherit")) {
            if (own.stream().noneMatch(item -> item.text("template").equals(name.text()))) {
                all.add(Spec.EMPTY.with("template", name.text(), name));
            }
        }
        all.addAll(own);
        return release.with("inherit", all, release.start());
    }

    private Spec inherited(Spec release, List<String> path) {
        Spec merged = Spec.EMPTY;
        for (Spec item : release.specs("inherit")) {
            String name = item.text("template");
            List<String> longer = Stream.concat(path.stream(), Stream.of(name)).toList();
            if (path.contains(name)) {
                throw item.start().error("templates inherit in a cycle: " + String.join(" -> ", longer));
            }
            Spec template = state.spec().map("templates", Spec.class).get(name);
            if (template == null) {
                throw item.start().error("there is no template \"" + name + "\" to inherit");
            }
            Spec taken = inherited(template, longer);
            for (String key : item.texts("except")) {
                taken = taken.without(key);
            }
            merged = merged.under(taken, Spec.Lists.APPEND, workspace.events);
        }
        return merged.under(release.without("inherit"), Spec.Lists.APPEND, workspace.events);
    }

    private Spec withDefaults(Spec release) {
        Spec file = state.spec();
        Spec all = release;
        if (release.text("kubeContext").isEmpty() && file.spec("helmDefaults").has("kubeContext")) {
            all = all.with("kubeContext", file.spec("helmDefaults").text("kubeContext"), file.node("helmDefaults"));
        }
        if (release.text("kubeVersion").isEmpty() && file.has("kubeVersion")) {
            all = all.with("kubeVersion", file.text("kubeVersion"), file.node("kubeVersion"));
        }
        if (release.nodes("apiVersions").isEmpty() && file.has("apiVersions")) {
            all = all.with("apiVersions", file.nodes("apiVersions"), file.node("apiVersions"));
        }
        Map<String, YamlNode> labels = release.map("labels", YamlNode.class);
        labels.putAll(file.map("commonLabels", YamlNode.class));
        return labels.isEmpty() ? all : all.with("labels", labels, release.start());
    }

    /** These fields may refer to each other, so they are rendered until they stay the same. */
    private Spec withIdentity(Spec written) {
        Spec previous = written;
        for (int pass = 0; pass < PASSES; pass++) {
            Supplier<Struct> data = data(previous);
            Spec next = written;
            for (String key : IDENTITY) {
                if (written.has(key)) {
                    YamlNode node = written.node(key);
                    next = next.with(
                            key,
                            templates
                                    .render(node.withText(written.text(key)), data)
                                    .strip(),
                            node);
                }
            }
            Map<String, YamlNode> labels = written.map("labels", YamlNode.class);
            labels.replaceAll((key, value) -> value.withText(templates.render(value, data)));
            next = written.has("labels") ? next.with("labels", labels, written.node("labels")) : next;
            if (identity(next).equals(identity(previous))) {
                return next;
            }
            previous = next;
        }
        throw written.start().error("the templates in this release refer to each other without end");
    }

    private static List<Object> identity(Spec release) {
        return List.of(IDENTITY.stream().map(release::text).toList(), Release.labelsOf(release));
    }

    private Spec withRest(Spec written) {
        Supplier<Struct> data = data(written);
        Spec release = written;
        for (String key : List.of("installed", "wait")) {
            if (written.has(key + "Template")) {
                YamlNode node = written.node(key + "Template");
                release = release.with(
                        key, Shape.flag(key + "Template", node.withText(templates.render(node, data))), node);
            }
        }
        if (written.has("valuesTemplate")) {
            Stream<YamlNode> first =
                    written.nodes("valuesTemplate").stream().map(node -> node.isMap() ? renderedMap(node, data) : node);
            release = release.with(
                    "values",
                    Stream.concat(first, written.nodes("values").stream()).toList(),
                    written.node("valuesTemplate"));
        }
        if (written.has("setTemplate")) {
            Stream<Spec> first = written.specs("setTemplate").stream().map(item -> renderedAssignment(item, data));
            release = release.with(
                    "set", Stream.concat(first, written.specs("set").stream()).toList(), written.node("setTemplate"));
        }
        return withRenderedLists(release, data, "values", "secrets", "needs", "postRendererArgs");
    }

    private YamlNode renderedMap(YamlNode map, Supplier<Struct> data) {
        String text = templates.render(map.withText(Yaml.writePretty(map.plain())), data);
        return YamlNode.read(text, map.place() + " as rendered", line -> map.place())
                .get(0);
    }

    private Spec renderedAssignment(Spec item, Supplier<Struct> data) {
        Spec rendered = item;
        for (String key : List.of("name", "value", "file")) {
            if (item.has(key)) {
                rendered = rendered.with(key, templates.render(item.node(key), data), item.node(key));
            }
        }
        return withRenderedLists(rendered, data, "values");
    }

    private Spec withRenderedLists(Spec spec, Supplier<Struct> data, String... keys) {
        Spec rendered = spec;
        for (String key : keys) {
            if (spec.has(key)) {
                List<YamlNode> items = spec.nodes(key).stream()
                        .map(item -> item.isMap() ? item : item.withText(templates.render(item, data)))
                        .toList();
                rendered = rendered.with(key, items, spec.node(key));
            }
        }
        return rendered;
    }

    private Supplier<Struct> data(Spec release) {
        return () -> Release.templateData(state, release, Release.labelsOf(release));
    }
}
