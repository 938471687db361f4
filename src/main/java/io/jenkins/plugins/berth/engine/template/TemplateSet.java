package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.template.internal.eval.Definitions;
import io.jenkins.plugins.berth.engine.template.internal.eval.ParsedTemplate;
import java.util.ArrayList;
import java.util.List;

/** Templates that can call each other by name. Immutable. */
public final class TemplateSet {
    private final Definitions definitions;

    private TemplateSet(Definitions definitions) {
        this.definitions = definitions;
    }

    /** Where two templates define one name the later wins, unless it holds only blanks and comments. */
    public static TemplateSet of(List<Template> templates) {
        List<ParsedTemplate> parsed = new ArrayList<>();
        for (Template template : templates) {
            parsed.add(template.parsed());
        }
        return new TemplateSet(Definitions.of(parsed));
    }

    Definitions definitions() {
        return definitions;
    }
}
