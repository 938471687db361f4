package io.jenkins.plugins.berth.engine.template.internal.eval;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The definitions of a set of templates, by name. Immutable. */
public final class Definitions {
    private final List<ParsedTemplate> templates;
    private final Map<String, Definition> definitions = new HashMap<>();
    private final @Nullable Definitions underlay;

    private Definitions(List<ParsedTemplate> templates, @Nullable Definitions underlay) {
        this.templates = templates;
        this.underlay = underlay;
        for (ParsedTemplate template : templates) {
            for (Definition definition : template.definitions().values()) {
                if (!definition.isBlank() || find(definition.name()) == null) {
                    definitions.put(definition.name(), definition);
                }
            }
        }
    }

    public static Definitions of(List<ParsedTemplate> templates) {
        return new Definitions(List.copyOf(templates), null);
    }

    /** Adds a template's definitions without copying or changing this set. */
    Definitions overlay(ParsedTemplate template) {
        return template.definitions().size() == 1 ? this : new Definitions(List.of(template), this);
    }

    @Nullable
    Definition find(String name) {
        for (Definitions set = this; set != null; set = set.underlay) {
            Definition found = set.definitions.get(name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    List<ParsedTemplate> templates() {
        return templates;
    }
}
