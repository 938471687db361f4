package io.jenkins.plugins.berth.jenkins.execution;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.format.GoDuration;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.sf.json.JSONObject;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Reads a step's arguments, as Groovy or a form gives them, as the types that steps and the engine take. */
@Restricted(NoExternalUse.class)
public final class StepArguments {
    private StepArguments() {}

    public static Duration duration(String argument, String text) {
        return GoDuration.tryParse(text)
                .orElseThrow(() ->
                        new BerthException(argument + " must be a duration such as 90s or 5m, not \"" + text + "\""));
    }

    /** Lets a Pipeline give one item where a list is expected. */
    public static Map<String, Object> withLists(Map<String, Object> arguments, List<String> names) {
        Map<String, Object> changed = new LinkedHashMap<>(arguments);
        for (String name : names) {
            if (arguments.get(name) instanceof CharSequence item) {
                changed.put(name, List.of(item.toString()));
            }
        }
        return changed;
    }

    /** Turns the text areas of a submitted form, one item a line, into lists. */
    public static JSONObject withLists(JSONObject form, List<String> names) {
        JSONObject changed = new JSONObject();
        changed.putAll(form);
        names.forEach(name -> changed.put(name, FormText.lines(form.optString(name))));
        return changed;
    }

    /** Lets a Pipeline put numbers, booleans and interpolated strings into maps of texts. */
    public static Map<String, Object> withTextMaps(Map<String, Object> arguments, List<String> names) {
        Map<String, Object> changed = new LinkedHashMap<>(arguments);
        for (String name : names) {
            if (arguments.get(name) instanceof Map<?, ?> map) {
                changed.put(name, texts(name, map));
            }
        }
        return changed;
    }

    private static Map<String, String> texts(String argument, Map<?, ?> map) {
        Map<String, String> texts = new LinkedHashMap<>();
        map.forEach((key, value) -> {
            if (value == null || value instanceof Map || value instanceof Collection) {
                throw new IllegalArgumentException(argument + ": \"" + key + "\" must be given a text");
            }
            texts.put(key.toString(), value.toString());
        });
        return texts;
    }
}
