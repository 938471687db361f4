package io.jenkins.plugins.berth.jenkins.argument;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Face;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import javax.lang.model.SourceVersion;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jspecify.annotations.Nullable;

/** Chooses for the Snippet Generator values that it writes as working Groovy. */
final class Snippets {

    private Snippets() {}

    /** @throws UnsupportedOperationException with a comment that the generator shows in place of the step */
    static Map<String, Object> argumentsOf(Step step, Form form) {
        Map<String, Object> written = new TreeMap<>();
        for (Argument<?> argument : form.arguments()) {
            Saved<?> saved = Saved.in(step, argument);
            try {
                saved.check(UnaryOperator.identity());
            } catch (BerthException e) {
                String message =
                        Arguments.refusal(argument.label(), e).failure().wordedFor(Face.FORM);
                throw new UnsupportedOperationException("// " + message.replace("\n", "\n// "), e);
            }
            Object value = saved.value();
            if (value != null && saved.isGiven()) {
                written.put(argument.name(), argument.type().toScript(value, saved.text()));
            }
        }
        return written;
    }

    /** The generator writes an empty map as a list, and does not quote a key that could name a Java class. */
    static boolean canWrite(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return !map.isEmpty()
                    && map.keySet().stream().map(String::valueOf).allMatch(Snippets::canWriteKey)
                    && map.values().stream().allMatch(Snippets::canWrite);
        }
        if (value instanceof List<?> list) {
            return list.stream().allMatch(Snippets::canWrite);
        }
        // Nor does it escape a carriage return.
        return !(value instanceof String text && text.contains("\r"));
    }

    private static boolean canWriteKey(String key) {
        return SourceVersion.isName(key) ? key.matches("\\w+") : canWrite(key);
    }
}
