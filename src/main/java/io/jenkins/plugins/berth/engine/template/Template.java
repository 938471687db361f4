package io.jenkins.plugins.berth.engine.template;

import java.util.List;
import java.util.Map;

/** One parsed file: its own text and every {@code define} in it. Immutable, so it can be cached and shared. */
public final class Template {
    private final String name;
    private final Map<String, Definition> definitions;
    private final List<Invocation> hostCalls;

    Template(String name, Map<String, Definition> definitions, List<Invocation> hostCalls) {
        this.name = name;
        this.definitions = definitions;
        this.hostCalls = hostCalls;
    }

    /**
     * Parses a template. Function names that are not built in are checked later, by {@link Renderer.Builder#build}.
     *
     * @throws io.jenkins.plugins.berth.engine.BerthException on a syntax error
     */
    public static Template parse(String name, String text) {
        return new Parser(new Source(name, text)).parse();
    }

    public String name() {
        return name;
    }

    Map<String, Definition> definitions() {
        return definitions;
    }

    List<Invocation> hostCalls() {
        return hostCalls;
    }
}
