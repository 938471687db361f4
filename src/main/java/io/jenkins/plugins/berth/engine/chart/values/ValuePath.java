package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A place among values, written as in {@code --set}: {@code database.password} or {@code env[0].value}.
 *
 * @param steps a String for each key and an Integer for each list index
 */
public record ValuePath(List<Object> steps) {
    public ValuePath {
        steps = List.copyOf(steps);
    }

    /** Throws a {@code BerthException} for what is no path. */
    public static ValuePath parse(String text) {
        return new ValuePath(SetParser.steps(text));
    }

    /** The path that these keys and indexes take through the values, as far as a path can name it. */
    static ValuePath along(List<String> keys, Map<String, Object> values) {
        List<Object> steps = new ArrayList<>();
        for (String key : keys) {
            if (key.isEmpty() || steps.size() + 1 >= SetParser.MAX_KEYS) {
                break;
            }
            boolean isIndex = new ValuePath(steps).in(values).value() instanceof List && key.matches("\\d{1,9}");
            steps.add(isIndex ? (Object) Integer.valueOf(key) : key);
        }
        return new ValuePath(steps);
    }

    /** What the values have here. */
    public Tree in(Map<String, Object> values) {
        Tree place = new Tree(values);
        for (Object step : steps) {
            place = step instanceof Integer index
                    ? new Tree(index < place.list().size() ? place.list().get(index) : null)
                    : place.at(step.toString());
        }
        return place;
    }

    /** A text that {@link #parse} reads back. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Object step : steps) {
            if (step instanceof Integer) {
                text.append('[').append(step).append(']');
            } else {
                text.append(text.isEmpty() ? "" : ".").append(step.toString().replaceAll("[\\\\.,=\\[]", "\\\\$0"));
            }
        }
        return text.toString();
    }
}
