package io.jenkins.plugins.berth.engine.template.internal.eval;

import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.template.internal.value.GoInteger;
import io.jenkins.plugins.berth.engine.template.internal.value.GoTypes;
import io.jenkins.plugins.berth.engine.template.internal.value.NoValue;
import io.jenkins.plugins.berth.engine.template.internal.value.text.ByteStrings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code range} over a list, a map in key order, or the integers below a number. */
public final class Range extends Statement {
    private final Pipeline pipeline;
    private final Statement body;
    private final @Nullable Statement otherwise;

    public Range(int start, Pipeline pipeline, Statement body, @Nullable Statement otherwise) {
        super(start);
        this.pipeline = pipeline;
        this.body = body;
        this.otherwise = otherwise;
    }

    @Override
    Flow execute(Frame frame, @Nullable Object dot) {
        if (iterate(frame, pipeline.evaluate(frame, dot)) || otherwise == null) {
            return Flow.NEXT;
        }
        // In Go a break in the else branch ends this range, while a continue goes to the enclosing one.
        return otherwise.execute(frame, dot) == Flow.CONTINUE ? Flow.CONTINUE : Flow.NEXT;
    }

    /** False if there was nothing to visit. */
    private boolean iterate(Frame frame, Object value) {
        List<?> list = GoTypes.list(value);
        if (list != null) {
            int i = 0;
            while (i < list.size() && visit(frame, i, list.get(i))) {
                i++;
            }
            return !list.isEmpty();
        }
        if (value instanceof Map) {
            return iterateMap(frame, GoTypes.asMap(value));
        }
        if (GoTypes.isInteger(value)) {
            return count(frame, (Number) value);
        }
        if (value != NoValue.INSTANCE) {
            throw frame.source.error(pipeline.start, "range can't iterate over a value of type " + GoTypes.name(value));
        }
        return false;
    }

    /** The body may change the map; like Go, we visit it as it was. */
    private boolean iterateMap(Frame frame, Map<String, @Nullable Object> map) {
        String[] keys = ByteStrings.sorted(map.keySet());
        @Nullable Object[] values = new Object[keys.length];
        for (int i = 0; i < keys.length; i++) {
            values[i] = map.get(keys[i]);
        }
        int i = 0;
        while (i < keys.length && visit(frame, keys[i], values[i])) {
            i++;
        }
        return keys.length > 0;
    }

    private boolean count(Frame frame, Number limit) {
        if (pipeline.slots.length > 1) {
            throw frame.source.error(pipeline.start, "can't use an integer to iterate over more than one variable");
        }
        long i = 0;
        while (i < limit.longValue() && visit(frame, NoValue.INSTANCE, GoInteger.like(limit, i))) {
            i++;
        }
        return limit.longValue() > 0;
    }

    /** False after a {@code break}. */
    private boolean visit(Frame frame, Object key, @Nullable Object element) {
        try {
            frame.evaluation.budget.tick();
        } catch (BerthException failure) {
            throw frame.locate(start, failure, "");
        }
        int[] slots = pipeline.slots;
        if (slots.length > 0) {
            frame.variables[slots[0]] = key;
            frame.variables[slots[slots.length - 1]] = element;
        }
        return body.execute(frame, element) != Flow.BREAK;
    }
}
