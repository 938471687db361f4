package io.jenkins.plugins.berth.engine.release.internal;

import io.jenkins.plugins.berth.engine.chart.values.ValuePath;
import io.jenkins.plugins.berth.engine.format.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds and replaces the scalars and nulls among values. */
public final class ValueLeaves {
    private ValueLeaves() {}

    /** Those in a node, which stands at these steps from the root. */
    public static Map<ValuePath, @Nullable Object> of(@Nullable Object node, List<Object> steps) {
        Map<ValuePath, @Nullable Object> leaves = new LinkedHashMap<>();
        collect(node, new ArrayList<>(steps), leaves);
        return leaves;
    }

    /** The values must have something at the path. */
    public static void replace(Map<String, Object> values, ValuePath path, Object value) {
        int last = path.steps().size() - 1;
        Tree parent = new ValuePath(path.steps().subList(0, last)).in(values);
        if (path.steps().get(last) instanceof Integer index) {
            parent.list().set(index, value);
        } else {
            parent.map().put(path.steps().get(last).toString(), value);
        }
    }

    private static void collect(@Nullable Object node, List<Object> steps, Map<ValuePath, @Nullable Object> leaves) {
        BiConsumer<Object, @Nullable Object> descend = (step, child) -> {
            steps.add(step);
            collect(child, steps, leaves);
            steps.remove(steps.size() - 1);
        };
        if (node instanceof Map<?, ?> map) {
            map.forEach(descend);
        } else if (node instanceof List<?> list) {
            for (int index = 0; index < list.size(); index++) {
                descend.accept(index, list.get(index));
            }
        } else {
            leaves.put(new ValuePath(steps), node);
        }
    }
}
