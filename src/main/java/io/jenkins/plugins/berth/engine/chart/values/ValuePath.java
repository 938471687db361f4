package io.jenkins.plugins.berth.engine.chart.values;

import io.jenkins.plugins.berth.engine.format.Tree;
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
