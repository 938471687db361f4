package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.template.internal.eval.Definitions;
import io.jenkins.plugins.berth.engine.template.internal.eval.ParsedTemplate;
import java.util.ArrayList;
import java.util.List;

/** Templates that can call each other by name. Immutable. */
public final class TemplateSet {
    private final Definitions definitions;

    private final List<Template> templates;

    private TemplateSet(Definitions definitions, List<Template> templates) {
        this.templates = templates;
        this.definitions = definitions;
    }

    /** Where two templates define one name the later wins, unless it holds only blanks and comments. */
    public static TemplateSet of(List<Template> templates) {
        List<ParsedTemplate> parsed = new ArrayList<>();
        for (Template template : templates) {
            parsed.add(template.parsed());
        }
        return new TemplateSet(Definitions.of(parsed), List.copyOf(templates));
    }

    Definitions definitions() {
        return definitions;
    }

    /** Whether every template takes the name for an added function. */
    boolean replaces(String function) {
        return !templates.isEmpty() && templates.stream().allMatch(template -> template.replaces(function));
    }
}
