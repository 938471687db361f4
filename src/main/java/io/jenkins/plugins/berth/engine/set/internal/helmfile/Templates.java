package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;
import io.jenkins.plugins.berth.engine.format.YamlNode;
import io.jenkins.plugins.berth.engine.template.Renderer;
import io.jenkins.plugins.berth.engine.template.Template;
import io.jenkins.plugins.berth.engine.template.TemplateSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Renders Helmfile's templates for one directory, from which they name files and whose {@code _*.tpl} they see. */
final class Templates {
    private static final int MAX_DEPTH = 20;

    private final Workspace workspace;
    private final Path directory;
    private final int depth;

    Templates(Workspace workspace, Path directory) {
        this(workspace, directory, 0);
    }

    private Templates(Workspace workspace, Path directory, int depth) {
        this.workspace = workspace;
        this.directory = directory;
        this.depth = depth;
    }

    /** A string of a file, which may be a template. */
    String render(YamlNode node, Supplier<? extends Object> data) {
        if (!node.text().contains("{{")) {
            return node.text();
        }
        try {
            return render("the template", node.text(), data.get());
        } catch (CancelledException e) {
            throw e;
        } catch (BerthException e) {
            throw node.error(e.getMessage());
        }
    }

    String render(String name, String text, @Nullable Object data) {
        if (!text.contains("{{")) {
            return text;
        }
        if (depth > MAX_DEPTH) {
            throw new BerthException("tpl is nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
        List<Template> templates = new ArrayList<>();
        for (Path helper : workspace.files.matching(directory, "_*.tpl")) {
            templates.add(Template.parse(
                    workspace.files.shown(helper), workspace.files.text(helper), TemplateFunctions.REPLACED));
        }
        templates.add(Template.parse(name, text, TemplateFunctions.REPLACED));
        Templates nested = new Templates(workspace, directory, depth + 1);
        return new TemplateFunctions(workspace, directory)
                .addTo(Renderer.builder(TemplateSet.of(templates)))
                .function("tpl", "string, any", call -> nested.render("tpl", call.string(0), call.value(1)))
                .failOnMissingKeys()
                .sharing(workspace.derivedKeys)
                .build()
                .render(name, data);
    }
}
