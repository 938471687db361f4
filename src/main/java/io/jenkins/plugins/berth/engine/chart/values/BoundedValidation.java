package io.jenkins.plugins.berth.engine.chart.values;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.ExecutionConfig;
import com.networknt.schema.ExecutionContext;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.CancelledException;

/**
 * Stops a validation that is cancelled, or whose references multiply the work. The validator has no hook for that, but
 * asks for its configuration at every keyword.
 */
final class BoundedValidation extends ExecutionContext {
    private static final int BASE_STEPS = 100_000;
    private static final int STEPS_PER_VALUE = 200;

    private final String name;
    private final long limit;
    private long steps;

    BoundedValidation(ExecutionConfig config, JsonNode values, String name) {
        super(config);
        this.name = name;
        this.limit = BASE_STEPS + STEPS_PER_VALUE * count(values);
    }

    @Override
    public ExecutionConfig getExecutionConfig() {
        CancelledException.throwIfInterrupted();
        if (++steps > limit) {
            throw new BerthException(name + ": checking the values takes more than the limit of " + limit + " steps");
        }
        return super.getExecutionConfig();
    }

    private static long count(JsonNode node) {
        long count = 1;
        for (JsonNode child : node) {
            count += count(child);
        }
        return count;
    }
}
