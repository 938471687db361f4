package io.jenkins.plugins.berth.jenkins.execution;

import hudson.util.FormValidation;
import io.jenkins.plugins.berth.engine.BerthException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Lists and maps as they are typed into a form, and the engine's checks as form validation. */
@Restricted(NoExternalUse.class)
public final class FormText {
    private FormText() {}

    /** One item a line; blank lines are dropped. */
    public static List<String> lines(String text) {
        return text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    }

    /** One {@code key=value} a line; only the key may contain {@code =}. */
    public static Map<String, String> pairs(String text) {
        return split(text, line -> line.lastIndexOf('='));
    }

    /** One {@code key=value} a line; only the value may contain {@code =}. */
    public static Map<String, String> assignments(String text) {
        return split(text, line -> line.indexOf('='));
    }

    private static Map<String, String> split(String text, ToIntFunction<String> separator) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String line : lines(text)) {
            int sign = separator.applyAsInt(line);
            if (sign < 1) {
                throw new BerthException("\"" + line + "\" is not of the form key=value");
            }
            pairs.put(line.substring(0, sign).strip(), line.substring(sign + 1).strip());
        }
        return pairs;
    }

    public static String ofLines(List<String> items) {
        return String.join("\n", items);
    }

    public static String ofPairs(Map<String, String> pairs) {
        return pairs.entrySet().stream()
                .map(pair -> pair.getKey() + "=" + pair.getValue())
                .collect(Collectors.joining("\n"));
    }

    /** Shows what the check throws. An empty field passes, as does one with a variable, which only a build can tell. */
    public static FormValidation check(@Nullable String value, Consumer<String> check) {
        return value == null || value.isBlank() || value.contains("$")
                ? FormValidation.ok()
                : checkAsTyped(value.strip(), check);
    }

    public static FormValidation checkAsTyped(String value, Consumer<String> check) {
        try {
            check.accept(value);
            return FormValidation.ok();
        } catch (BerthException e) {
            return FormValidation.error(e.getMessage());
        }
    }
}
