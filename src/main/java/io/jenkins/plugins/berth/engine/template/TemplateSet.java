package io.jenkins.plugins.berth.engine.template;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Templates that can call each other by name. Immutable. */
public final class TemplateSet {
    private final List<Template> templates;
    private final Map<String, Definition> definitions = new HashMap<>();
    private final @Nullable TemplateSet underlay;

    private TemplateSet(List<Template> templates, @Nullable TemplateSet underlay) {
        this.templates = templates;
        this.underlay = underlay;
        for (Template template : templates) {
            for (Definition definition : template.definitions().values()) {
                if (!definition.isBlank() || find(definition.name()) == null) {
                    definitions.put(definition.name(), definition);
                }
            }
        }
    }

    /** Where two templates define one name the later wins, unless it holds only blanks and comments. */
    public static TemplateSet of(List<Template> templates) {
        return new TemplateSet(List.copyOf(templates), null);
    }

    /** Adds a template's definitions without copying or changing this set. */
    TemplateSet overlay(Template template) {
        return template.definitions().size() == 1 ? this : new TemplateSet(List.of(template), this);
    }

    @Nullable
    Definition find(String name) {
        for (TemplateSet set = this; set != null; set = set.underlay) {
            Definition found = set.definitions.get(name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    List<Template> templates() {
        return templates;
    }
}
