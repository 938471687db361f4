package io.jenkins.plugins.berth.engine.template.internal.value;

/** Guards a walk through a value, which a template can make circular or exponentially large by sharing its parts. */
public final class WalkGuard {
    static final int MAX_DEPTH = 400;
    private static final int MAX_VALUES = 5_000_000;

    private int depth;
    private long values;

    public void enter(int children) {
        if (++depth > MAX_DEPTH) {
            throw new RenderBudget.Exceeded(
                    "a value nests deeper than the limit of " + MAX_DEPTH + " levels; does it contain itself?");
        }
        values += children;
        if (values > MAX_VALUES) {
            throw new RenderBudget.Exceeded("a value has more parts than the limit of " + MAX_VALUES);
        }
    }

    public void leave() {
        depth--;
    }
}
