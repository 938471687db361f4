package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.template.internal.eval.ParsedTemplate;
import io.jenkins.plugins.berth.engine.template.internal.parse.Parser;
import io.jenkins.plugins.berth.engine.template.internal.value.TemplateSource;
import java.util.Set;

/** One parsed file: its own text and every {@code define} in it. Immutable, so it can be cached and shared. */
public final class Template {
    private final ParsedTemplate parsed;

    private final Set<String> replaced;

    private Template(ParsedTemplate parsed, Set<String> replaced) {
        this.replaced = Set.copyOf(replaced);
        this.parsed = parsed;
    }

    /**
     * Parses a template. Function names that are not built in are checked later, by {@link Renderer.Builder#build}.
     *
     * @throws io.jenkins.plugins.berth.engine.BerthException on a syntax error
     */
    public static Template parse(String name, String text) {
        return parse(name, text, Set.of());
    }

    /** Parses a template in which these names mean added functions, even those that are built in. */
    public static Template parse(String name, String text, Set<String> replaced) {
        return new Template(new Parser(new TemplateSource(name, text), replaced).parse(), replaced);
    }

    boolean replaces(String function) {
        return replaced.contains(function);
    }

    public String name() {
        return parsed.name();
    }

    ParsedTemplate parsed() {
        return parsed;
    }
}
