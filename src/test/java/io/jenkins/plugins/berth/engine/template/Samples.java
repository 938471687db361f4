package io.jenkins.plugins.berth.engine.template;

import io.jenkins.plugins.berth.engine.format.Json;
import io.jenkins.plugins.berth.engine.template.internal.value.TemplateException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** The data that sample templates see, and the shortest way to run one. */
final class Samples {
    static final String VALUES =
            """
            {"s": "text", "e": "", "n": 3, "z": 0, "f": 1.5, "big": 1000000, "t": true, "no": false, "null": null,
             "l": ["b", "a", 2, null, "a"], "el": [], "em": {}, "u": "h\u00e9llo w\u00f6rld",
             "m": {"b": 2, "a": "x", "c": {"d": [1, {"e": "f"}], "g": ""}, "h": null},
             "o": {"a": "", "b": [1], "c": {"g": "y", "i": false}, "h": 0, "j": {}},
             "ls": [{"name": "one", "port": 80}, {"name": "two"}]}
            """;

    private Samples() {}

    static Renderer.Builder renderer(String text) {
        return Renderer.builder(TemplateSet.of(List.of(Template.parse("t", text))))
                .clock(Clock.systemUTC())
                .function("include", "string, any", call -> call.include(call.string(0), call.value(1)))
                .function("tpl", "string, any", call -> call.evaluate(call.string(0), call.value(1))
                        .replace("<no value>", ""));
    }

    static String render(String text) {
        return renderer(text).build().render("t", Json.readValue(VALUES, "values"));
    }

    /** Empty if the template fails. */
    static Optional<String> tryRender(String text) {
        try {
            return Optional.of(render(text));
        } catch (TemplateException failure) {
            return Optional.empty();
        } catch (RuntimeException bug) {
            throw new AssertionError(text, bug);
        }
    }
}
