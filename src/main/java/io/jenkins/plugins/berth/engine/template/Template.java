package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.template.internal.eval.ParsedTemplate;
import io.jenkins.plugins.berth.engine.template.internal.parse.Parser;
import io.jenkins.plugins.berth.engine.template.internal.value.TemplateSource;

/** One parsed file: its own text and every {@code define} in it. Immutable, so it can be cached and shared. */
public final class Template {
    private final ParsedTemplate parsed;

    private Template(ParsedTemplate parsed) {
        this.parsed = parsed;
    }

    /**
     * Parses a template. Function names that are not built in are checked later, by {@link Renderer.Builder#build}.
     *
     * @throws io.jenkins.plugins.berth.engine.BerthException on a syntax error
     */
    public static Template parse(String name, String text) {
        return new Template(new Parser(new TemplateSource(name, text)).parse());
    }

    public String name() {
        return parsed.name();
    }

    ParsedTemplate parsed() {
        return parsed;
    }
}
