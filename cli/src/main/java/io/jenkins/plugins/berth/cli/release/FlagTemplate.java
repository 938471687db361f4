package io.jenkins.plugins.berth.cli.release;

import io.jenkins.plugins.berth.engine.template.Renderer;
import io.jenkins.plugins.berth.engine.template.Template;
import io.jenkins.plugins.berth.engine.template.TemplateSet;
import java.util.List;
import java.util.Map;

/** Runs a Go template that was given as a flag's value. */
final class FlagTemplate {
    private FlagTemplate() {}

    static String render(String flag, String template, Map<String, ?> data) {
        return Renderer.builder(TemplateSet.of(List.of(Template.parse(flag, template))))
                .build()
                .render(flag, data);
    }
}
